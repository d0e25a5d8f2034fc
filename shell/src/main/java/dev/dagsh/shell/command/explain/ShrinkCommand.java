package dev.dagsh.shell.command.explain;

import static java.util.Objects.requireNonNull;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.command.common.WhichRun;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Faults;
import dev.dagsh.shell.render.ProgressBar;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.script.Statement;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.session.FileKind;
import dev.dagsh.shell.session.Output;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.simulator.diagnose.shrink.Shrink;
import dev.dagsh.simulator.diagnose.shrink.Size;
import dev.dagsh.simulator.format.export.Losses;
import dev.dagsh.simulator.format.export.ScriptWriter;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.scene.GraphScene;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Cut a failing run down, while the same kind of fault remains.",
            "It cuts ranks, tasks, blocks and cores, and then thread switches. The small run becomes the last run, for why,"
                    + " trace and dump; the workspace keeps its graph."
        })
@Usage(
        sources = Sources.ONE,
        example = {"task A --blocks 40", "task B --after A --fails", "task C", "dispatch", "shrink"})
final class ShrinkCommand implements Action {
    private static final int MOST_LINES_SHOWN = 30;

    @Option(names = "--output", paramLabel = "FILE", description = "Write the small run's dump to this file.")
    @Nullable
    Path output;

    @Option(names = "--script", paramLabel = "FILE", description = "Write the small scene to this file, as a script.")
    @Nullable
    Path script;

    @Mixin
    WhichRun which = new WhichRun();

    /** @param scene a script that builds the small scene, if it is a graph */
    record Shrunk(
            Size before,
            Size after,
            FaultReport fault,
            @Nullable String scene,
            @TextOnly String again,
            @TextOnly boolean interrupted)
            implements Result {

        @Override
        public void text(Text out) {
            List<String> headings = List.of("ranks", "tasks", "blocks", "cores", "steps", "switches");
            out.table(new Table(line("", headings.stream()))
                    .row(line("before", figures(before)))
                    .row(line(interrupted ? "so far" : "after", figures(after))));
            if (scene != null && scene.lines().count() <= MOST_LINES_SHOWN) {
                out.line().line(Style.STRONG, "scene").lines("  ", scene);
            }
            Faults.write(out.line(), fault, null, again);
        }

        @Override
        public @Nullable Verdict verdict() {
            return interrupted ? Verdict.INTERRUPTED : null;
        }

        private List<String> line(String label, Stream<String> cells) {
            return Stream.concat(Stream.of(label), cells.skip(scene == null ? 4 : before.ranks() == 1 ? 1 : 0))
                    .toList();
        }

        private static Stream<String> figures(Size size) {
            return Stream.<Number>of(
                            size.ranks(), size.tasks(), size.blocks(), size.cores(), size.steps(), size.switches())
                    .map(figure -> Text.number(figure.longValue()));
        }
    }

    @Override
    public Result run(Call call) {
        Output dumpFile = output == null ? null : call.output(output, FileKind.OTHER);
        Output scriptFile = script == null ? null : call.output(script, FileKind.COMMAND_SCRIPT);
        RecordedRun failing = which.of(call).recorded();
        if (script != null && !(failing.scene() instanceof GraphScene)) {
            throw new BadInputException("only a graph can be saved as a script; --output saves the run");
        }
        Shrink shrink = shrink(call, failing);
        LastRun small = LastRun.of(shrink.run(), again(call));
        String scene = scriptOf(call, small.scene());
        if (dumpFile != null) {
            dumpFile.writeBesideResult(small::writeDump);
        }
        if (scriptFile != null && scene != null) {
            scriptFile.writeBesideResult(out -> out.write(scene));
        }
        call.remember(small);
        FaultReport fault = requireNonNull(small.result().fault());
        return new Shrunk(shrink.before(), shrink.after(), fault, scene, small.again(), shrink.interrupted());
    }

    private static Shrink shrink(Call call, RecordedRun failing) {
        try (ProgressBar bar = new ProgressBar(call.console().err())) {
            return Shrink.of(
                    failing,
                    size -> bar.show(
                            Double.NaN,
                            () -> "down to " + Text.count(size.tasks(), "task") + " and "
                                    + Text.count(size.steps(), "step")));
        }
    }

    private String again(Call call) {
        if (output != null) {
            return Statement.quote(List.of("dagsh", "replay", output.toString()));
        }
        if (call.sources().isEmpty()) {
            return "replay";
        }
        Long seed = which.seed();
        return seed == null ? call.again("shrink") : call.again("shrink", "--seed", seed.toString());
    }

    private static @Nullable String scriptOf(Call call, Scene scene) {
        if (!(scene instanceof GraphScene small)) {
            return null;
        }
        Losses.ofScript(small.graph())
                .ifPresent(losses -> call.warn(losses + ", so the small scene may not fail; --output keeps all"));
        return ScriptWriter.text(small.graph(), scene.settings());
    }
}
