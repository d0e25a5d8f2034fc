package dev.dagsh.shell.command.common;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.shell.render.Faults;
import dev.dagsh.shell.render.Json;
import dev.dagsh.shell.render.Row;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Status;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one run came to, as {@code dispatch} and {@code replay} answer. */
public record RunReport(
        Status status,
        @Nullable Long seed,
        long steps,
        @Nullable Double makespanUs,
        Tasks tasks,
        int earlyDispatched,
        @Nullable FaultReport fault,
        @TextOnly String again,
        @TextOnly @Nullable TextTimeline timeline,
        @TextOnly @Nullable Guess guess)
        implements Row {
    record Tasks(int total, int completed) {}

    /** A runtime that the capture does not name. */
    record Guess(RuntimeKind runtime, String words) {}

    public static RunReport of(RunResult run, String again) {
        Tasks tasks = new Tasks(run.tasksTotal(), run.tasksCompleted());
        return new RunReport(
                run.status(),
                run.seed(),
                run.steps(),
                run.makespanUs(),
                tasks,
                run.earlyDispatched(),
                run.fault(),
                again,
                null,
                null);
    }

    public RunReport with(TextTimeline drawn) {
        return new RunReport(status, seed, steps, makespanUs, tasks, earlyDispatched, fault, again, drawn, guess);
    }

    /** The same, naming the runtime if the call's is a guess. */
    public RunReport under(Call call) {
        Guess guessed = call.runtimeGuess()
                .map(words -> new Guess(call.settings().runtime(), words))
                .orElse(null);
        return new RunReport(status, seed, steps, makespanUs, tasks, earlyDispatched, fault, again, timeline, guessed);
    }

    @Override
    public Object json() {
        Map<String, @Nullable Object> fields = Json.fields(this);
        if (guess != null) {
            fields.put("runtime", guess.runtime);
        }
        return fields;
    }

    @Override
    public Verdict verdict() {
        if (fault != null) {
            return Verdict.faults(List.of(fault.kind()));
        }
        return status == Status.OK ? Verdict.OK : Verdict.INCONCLUSIVE;
    }

    @Override
    public void text(Text out) {
        if (timeline != null) {
            timeline.write(out);
        }
        writeGuess(out);
        writeOutcome(out);
    }

    public void writeGuess(Text out) {
        if (guess != null) {
            out.add(Style.STRONG, "runtime: ").line(guess.words);
        }
    }

    public void writeOutcome(Text out) {
        String ofSeed = seed == null ? "" : " (seed " + seed + ")";
        if (fault != null) {
            Faults.write(out, fault, seed, again);
        } else if (status == Status.OK) {
            out.add(Style.GOOD, "ok: ")
                    .add(
                            tasks.total == 0
                                    ? ""
                                    : Text.count(tasks.completed, "task") + (makespanUs == null ? "" : " in " + span())
                                            + ", ")
                    .add(earlyDispatched == 0 ? "" : Text.number(earlyDispatched) + " dispatched early, ")
                    .line(Text.count(steps, "step") + ofSeed);
        } else {
            out.add(Style.WARNING, "inconclusive: ")
                    .line("still going after " + Text.count(steps, "step") + ofSeed + "; raise --max-steps");
        }
    }

    @Override
    public List<Cell> cells() {
        return List.of(
                new Cell("result", Spelling.of(fault == null ? status : fault.kind())),
                new Cell("tasks", tasks.completed + "/" + tasks.total),
                new Cell("early", Text.number(earlyDispatched)),
                new Cell("makespan", span()),
                new Cell("steps", Text.number(steps)));
    }

    @Override
    public void details(Text out) {
        if (fault != null) {
            Faults.write(out.line(), fault, seed, again);
        }
    }

    private String span() {
        return Micros.of(makespanUs);
    }
}
