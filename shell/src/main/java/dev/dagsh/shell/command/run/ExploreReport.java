package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Cell;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.protocol.Coverage;
import dev.dagsh.runtime.protocol.MemoryModel;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.render.Faults;
import dev.dagsh.shell.render.Row;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.simulator.diagnose.catalogue.Departure;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.scene.ProtocolScene;
import dev.dagsh.simulator.search.explore.Cut;
import dev.dagsh.simulator.search.explore.Exploration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code explore} answers with. */
record ExploreReport(
        Answer status,
        long states,
        @Nullable FaultReport fault,
        @Nullable Cut cutOff,
        @Nullable Integer preemptions,
        List<FaultKind> allowedFaults,
        List<String> unreached,
        List<String> assumes,
        @TextOnly List<String> capped,
        @TextOnly String again,
        @TextOnly Settings settings)
        implements Row {
    enum Answer {
        PROVED,
        FAULT,
        INCONCLUSIVE
    }

    static ExploreReport of(Scene scene, Exploration found, @Nullable FaultReport fault, String again) {
        Coverage coverage = scene instanceof ProtocolScene protocol ? protocol.coverage() : null;
        boolean whole = found.isProof() && fault == null;
        List<String> capped = (coverage == null || fault != null) ? List.of() : coverage.capped();
        List<String> unreached = (coverage != null && whole) ? coverage.unreached() : List.of();
        boolean proved = whole && capped.isEmpty() && unreached.isEmpty();
        return new ExploreReport(
                proved ? Answer.PROVED : fault == null ? Answer.INCONCLUSIVE : Answer.FAULT,
                found.states(),
                fault,
                (whole && !capped.isEmpty()) ? Cut.MESSAGE_CAP : found.cut(),
                found.preemptions(),
                found.allowedFaults(),
                unreached,
                proved ? assumptions(scene, found) : List.of(),
                capped,
                again,
                scene.settings());
    }

    private static List<String> assumptions(Scene scene, Exploration found) {
        List<String> assumes = new ArrayList<>();
        if (scene instanceof GraphScene graph) {
            assumes.add("this graph and these settings, on " + machine(scene.settings()));
            assumes.add("atomic steps over sequentially consistent memory");
            Departure.touchedBy(graph).forEach(departure -> assumes.add(departure.assumption()));
        } else if (scene instanceof ProtocolScene protocol) {
            assumes.add("this protocol, with atomic steps, under " + Spelling.of(protocol.memoryModel()));
            if (protocol.memoryModel() == MemoryModel.C11) {
                assumes.add("no store overtakes an earlier load of its actor, and seq_cst is ordered as it executes");
            }
            assumes.addAll(protocol.coverage().ignored());
        }
        scene.outerVariables()
                .filter(names -> !names.isEmpty())
                .ifPresent(names -> assumes.add("what is written outside the model (" + names + ") is seen at once"));
        if (found.starts() > 1) {
            assumes.add("memory as one of " + found.starts() + " earlier scenes left it");
        }
        assumes.add("fairness: no actor is passed over for ever, and no loop with a way out goes on for ever");
        assumes.add("no two states with the same 96-bit hash");
        return assumes;
    }

    private static String machine(Settings settings) {
        String size = settings.runtime() == RuntimeKind.HOST
                ? Text.count(settings.workers(), "worker")
                : Text.count(settings.clusters(), "cluster") + " and " + Text.count(settings.schedulers(), "scheduler");
        return Spelling.of(settings.runtime()) + " with " + size;
    }

    @Override
    public Verdict verdict() {
        if (fault != null) {
            return Verdict.faults(List.of(fault.kind()));
        }
        return status == Answer.PROVED
                ? Verdict.OK
                : cutOff == Cut.INTERRUPTED ? Verdict.INTERRUPTED : Verdict.INCONCLUSIVE;
    }

    @Override
    public void text(Text out) {
        if (fault != null) {
            Faults.write(out, fault, null, again);
            return;
        }
        if (status == Answer.PROVED) {
            out.add(Style.GOOD, "proved: ")
                    .line("no schedule ends in " + (allowedFaults.isEmpty() ? "a" : "any other") + " fault ("
                            + Text.count(states, "state") + ")");
        } else {
            out.add(Style.WARNING, "inconclusive: ").line(covered());
        }
        if (cutOff != null) {
            out.lines("  ", advice(cutOff));
        }
        if (!capped.isEmpty()) {
            out.paragraph("  past the cap: ", String.join(", ", capped));
        }
        if (!unreached.isEmpty()) {
            out.paragraph("  unreached: ", String.join(", ", unreached))
                    .line("  No schedule that was tried makes it true, so a proof would be vacuous.");
        }
        if (!allowedFaults.isEmpty()) {
            out.line("  allowed: " + allowedFaults.stream().map(Spelling::of).collect(Collectors.joining(", ")));
        }
        for (int i = 0; i < assumes.size(); i++) {
            out.paragraph(i == 0 ? "  assumes: " : "           ", assumes.get(i));
        }
        if (cutOff != Cut.INTERRUPTED) {
            UnmetNeeds.write(out, settings);
        }
    }

    private String covered() {
        String searched = Text.count(states, "state");
        if (preemptions == null) {
            return "no fault in " + searched;
        }
        String within = Text.count(preemptions, "preemption");
        return cutOff == Cut.PREEMPTIONS
                ? "no fault within " + within + " (" + searched + ")"
                : "no fault in " + searched + ", and none within " + within;
    }

    private static String advice(Cut cut) {
        String orElse = "\nFewer blocks, clusters or schedulers give far fewer states; sweep samples any size.";
        return switch (cut) {
            case MAX_STATES -> "The search stopped at --max-states." + orElse;
            case MAX_MEMORY -> "The search stopped at --max-memory, or at two thirds of Java's heap." + orElse;
            case MAX_STEPS ->
                "Some schedules were still going at --max-steps, or an actor took 1,000 steps that changed nothing"
                        + " but itself.\nA loop that counts its turns never comes back to a state.";
            case MESSAGE_CAP ->
                "A cell had more stores than c11 keeps for an actor that lags, so its oldest values were not all read."
                        + "\nBound the loop that stores, or let it spin on a load.";
            case PREEMPTIONS ->
                "Schedules with more were not tried, and a livelock that changes cells was not looked for.";
            case UNCONFIRMED_FAULT ->
                "A fault would follow if an actor polled while a run has it asleep, so no run can show it.";
            case INTERRUPTED -> "The search was interrupted.";
        };
    }

    @Override
    public List<Cell> cells() {
        return List.of(
                new Cell("result", Spelling.of(fault == null ? status : fault.kind())),
                new Cell("states", Text.number(states)));
    }

    @Override
    public void details(Text out) {
        if (status != Answer.PROVED) {
            text(out.line());
        }
    }
}
