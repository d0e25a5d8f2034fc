package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.simulator.diagnose.explain.History.Node;
import dev.dagsh.simulator.run.Account;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.Outcome;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.RecordedRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The few steps that caused a run's fault, found from what each step read and wrote. It knows no defect.
 *
 * @param causes in the order in which they were taken
 * @param upshot those sentences of the fault's message that the steps do not stand for
 * @param firstDifference looked for only if there is no turning point
 */
public record Why(
        List<Cause> causes,
        TurningPoint.Search turning,
        @Nullable FirstDifference firstDifference,
        List<String> upshot,
        FaultReport fault) {
    public static final int USUAL_STEPS = 8;

    private static final int NO_CELL = -1;
    private static final int LEAST_COST = 4;
    /** Each step that is asked for lets in steps that cost this much more. */
    private static final int COST_PER_STEP = 2;

    private static final int MOST_WEIGHED = 3_000;
    private static final int MOST_WAITS = 2;

    /**
     * With at most that many steps, or the two of the turning point.
     *
     * @param sound a scene to compare the run with if no race decides it, which is believed not to have the fault
     */
    public static Why of(RecordedRun run, int count, @Nullable Scene sound) {
        FaultReport report = run.result().fault();
        Model model = run.scene().newModel();
        Outcome outcome = report == null ? null : run.play(model, step -> {});
        Fault fault = outcome == null ? null : outcome.fault();
        if (report == null || fault == null) {
            throw new BadInputException("the run has no fault to explain; trace shows its steps");
        }
        TurningPoint.Search turning = TurningPoint.seek(run, fault.kind());
        FirstDifference difference =
                turning.point() == null && sound != null ? FirstDifference.between(run, sound) : null;
        List<Long> marked = marked(turning, difference);
        int clue = fault.clue() == null ? NO_CELL : fault.clue().address();
        Account account = Account.of(model, fault);
        Focus focus = new Focus(model, account);
        History history = History.of(
                run,
                model,
                step -> focus.isSubjectOf(step) || step.writes().stream().anyMatch(write -> write.address() == clue),
                marked);
        Layout layout = model.memory().layout();
        Slice slice = new Slice(history, layout);
        Leads leads = new Leads(history, model, focus, slice);
        leads.fromExperiment(marked);
        leads.fromFault(fault.kind());
        leads.fromStaleLoads();
        if (clue != NO_CELL) {
            leads.fromClue(clue);
        }
        leads.fromRaces(Contrast.telling(run.scene(), fault.kind(), history, layout));
        if (Leads.isStuck(fault.kind()) && model.taskNames().isEmpty()) {
            leads.fromMissedChanges();
        }
        List<Node> kept = new Selection(history, focus, count)
                .pick(leads, slice.nearest(MOST_WEIGHED), LEAST_COST + count * COST_PER_STEP);
        Wording wording = new Wording(model, history, kept, leads, clue);
        boolean showsClue = kept.stream().anyMatch(node -> node.changes(clue));
        Phrase upshot =
                showsClue || clue == NO_CELL ? upshot(model, fault.kind(), account) : Phrase.of(report.message());
        return new Why(
                kept.stream().map(wording::cause).toList(),
                turning,
                difference,
                upshot.toString().lines().toList(),
                report);
    }

    /** The two steps of the turning point, or else the first difference, or else none. */
    public List<Long> markedSteps() {
        return marked(turning, firstDifference);
    }

    private static List<Long> marked(TurningPoint.Search turning, @Nullable FirstDifference difference) {
        TurningPoint point = turning.point();
        return point != null
                ? point.steps()
                : difference != null ? List.of(difference.taken().step()) : List.of();
    }

    private static Phrase upshot(Model model, FaultKind kind, Account account) {
        List<Phrase> waits = account.waits().stream()
                .filter(wait -> !wait.tasks().isEmpty()
                        || !wait.actors().stream().allMatch(model.memory().sleep()::hasLeft))
                .limit(MOST_WAITS)
                .toList();
        if (!waits.isEmpty()) {
            return Phrase.join("\n", waits);
        }
        // An index out of bounds means nothing without the sentence on where it came from.
        return kind == FaultKind.OUT_OF_BOUNDS ? account.whole() : account.what();
    }
}
