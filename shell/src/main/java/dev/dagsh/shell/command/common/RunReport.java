package dev.dagsh.shell.command.common;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.render.Faults;
import dev.dagsh.shell.render.Row;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Status;
import java.util.List;
import java.util.Locale;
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
        @TextOnly @Nullable TextTimeline timeline)
        implements Row {
    record Tasks(int total, int completed) {}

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
                null);
    }

    public RunReport with(TextTimeline drawn) {
        return new RunReport(status, seed, steps, makespanUs, tasks, earlyDispatched, fault, again, drawn);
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
        return makespanUs == null ? "-" : String.format(Locale.ROOT, "%,.2f us", makespanUs);
    }
}
