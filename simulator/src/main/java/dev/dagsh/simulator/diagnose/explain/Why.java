package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.diagnose.explain.History.Node;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.Outcome;
import dev.dagsh.simulator.run.replay.RecordedRun;
import java.util.List;

/**
 * The few steps that caused a run's fault, found from what each step read and wrote. It knows no defect.
 *
 * @param causes in the order in which they were taken
 * @param upshot those sentences of the fault's message that the steps do not stand for
 */
public record Why(List<Cause> causes, List<String> upshot, FaultReport fault) {
    private static final int NO_CELL = -1;
    private static final int LEAST_COST = 4;
    /** Each step that is asked for lets in steps that cost this much more. */
    private static final int COST_PER_STEP = 2;

    private static final int MOST_WEIGHED = 3_000;
    private static final int MOST_WAITS = 2;

    /** With at most that many steps. */
    public static Why of(RecordedRun run, int count) {
        FaultReport report = run.result().fault();
        Model model = run.scene().newModel();
        Outcome outcome = report == null ? null : run.play(model, step -> {});
        Fault fault = outcome == null ? null : outcome.fault();
        if (report == null || fault == null) {
            throw new BadInputException("the run has no fault to explain; trace shows its steps");
        }
        int clue = fault.clue() == null ? NO_CELL : fault.clue().address();
        Focus focus = new Focus(model, report.message());
        History history = History.of(
                run,
                model,
                step -> focus.isSubjectOf(step) || step.writes().stream().anyMatch(write -> write.address() == clue));
        Layout layout = model.memory().layout();
        Slice slice = new Slice(history, layout);
        Leads leads = new Leads(history, model, focus, slice);
        leads.fromFault(fault.kind());
        if (clue != NO_CELL) {
            leads.fromClue(clue);
        }
        leads.fromRaces(Contrast.telling(run.scene(), fault.kind(), history, layout));
        if (Leads.isStuck(fault.kind()) && model.taskNames().isEmpty()) {
            leads.fromMissedChanges();
        }
        List<Node> kept = new Selection(history, focus, count)
                .pick(leads, slice.nearest(MOST_WEIGHED), LEAST_COST + count * COST_PER_STEP);
        Wording wording = new Wording(model, history, kept, leads.races(), clue);
        boolean showsClue = kept.stream().anyMatch(node -> node.changes(clue));
        return new Why(kept.stream().map(wording::cause).toList(), upshot(report, fault, showsClue), report);
    }

    /** A report's message is the fault's own sentences, and then those on its clue, or on who waits for what. */
    private static List<String> upshot(FaultReport report, Fault fault, boolean showsClue) {
        List<String> all = report.message().lines().toList();
        List<String> own = fault.getMessage().lines().toList();
        if (fault.kind() != FaultKind.DEADLOCK) {
            // An index out of bounds means nothing without the sentence on where it came from.
            int needed = own.size() + (fault.kind() == FaultKind.OUT_OF_BOUNDS ? 1 : 0);
            return showsClue ? all.subList(0, needed) : all;
        }
        List<String> waits = all.stream()
                .skip(own.size())
                .filter(sentence -> !sentence.endsWith(" left."))
                .limit(MOST_WAITS)
                .toList();
        return waits.isEmpty() ? own : waits;
    }
}
