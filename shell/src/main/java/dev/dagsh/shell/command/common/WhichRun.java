package dev.dagsh.shell.command.common;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Picks the run for a command that looks into one: the last, a dump's, or with {@code --seed} a new one. */
public final class WhichRun {
    @Option(names = "--seed", paramLabel = "N", description = "Look into run N of a sweep, and not the last run.")
    @Nullable
    Long seed;

    public @Nullable Long seed() {
        return seed;
    }

    public LastRun of(Call call) {
        if (seed == null) {
            if (call.workspace().lastRun() == null) {
                throw new BadInputException(
                        "there is no run to look into; dispatch or sweep first, name a dump, or add --seed N");
            }
            return last(call);
        }
        Scene scene = call.scene();
        LastRun run =
                new LastRun(scene, new Runner(scene).seeded(seed), call.again("dispatch", "--seed", seed.toString()));
        call.remember(run);
        return run;
    }

    /** Refuses settings given as options, which a run that has been made cannot heed. */
    public static LastRun last(Call call) {
        LastRun run = call.lastRun();
        if (call.setsOptions() && !call.settings().equals(run.scene().settings())) {
            throw new BadInputException(
                    "a run keeps the settings that it was made with; dispatch or sweep makes one with others");
        }
        return run;
    }
}
