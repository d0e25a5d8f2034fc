package dev.dagsh.simulator.diagnose.hunt;

import static java.util.Objects.requireNonNull;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.search.sweep.SeedRange;
import dev.dagsh.simulator.search.sweep.Sweep;
import dev.dagsh.simulator.search.sweep.SweepResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sweeps a scene with no defect and then with each defect of its runtime, to see which give a symptom. */
public final class Hunt {
    /**
     * What a hunt found.
     *
     * @param suspects the graph's own faults, then the defects that strike as the scene is given, then the rest
     * @param given the scene's settings, with no defect
     * @param tried the conditions that the defects were swept under
     * @param skipped those under which the graph does not fit
     * @param inconclusive how many runs were still going at the step limit
     * @param interrupted whether the thread was, so that some defects were not tried
     */
    public record Findings(
            List<Suspect> suspects,
            int defects,
            Settings given,
            List<Settings> tried,
            List<Settings> skipped,
            long inconclusive,
            boolean interrupted) {}

    /** Hears of each sweep as it goes. */
    public interface Progress {
        /** The part that is done goes from 0 to 1. */
        void at(double done, Settings sweeping);
    }

    /** To say that a fault needs early dispatch, it must stay away for runs that should have shown it so often. */
    private static final int FAILURES_EXPECTED = 8;

    private final GraphScene scene;
    private final Predicate<FaultKind> sought;
    private final long runs;
    private final Progress progress;
    private final List<Defect> defects;
    private final List<Suspect> suspects = new ArrayList<>();
    private final List<Settings> tried = new ArrayList<>();
    private final List<Settings> skipped = new ArrayList<>();
    private final Set<FaultKind> own = EnumSet.noneOf(FaultKind.class);
    private long inconclusive;
    private int defectsDone;

    /** With no symptom, any fault is sought. The defects that the scene sets are turned off. */
    public Hunt(GraphScene scene, @Nullable Symptom symptom, long runs, Progress progress) {
        this.scene = scene.with(scene.settings().with(Setting.DEFECT, "none"));
        this.runs = runs;
        this.progress = progress;
        sought = kind -> symptom == null || Symptom.of(kind) == symptom;
        defects = Arrays.stream(Defect.values())
                .filter(defect -> defect.runtimes().contains(scene.settings().runtime()))
                .toList();
    }

    public Findings run() {
        boolean interrupted = false;
        try {
            tryWithNoDefect();
            for (Defect defect : defects) {
                defectsDone++;
                tryWith(defect);
            }
        } catch (CancellationException e) {
            Thread.interrupted();
            interrupted = true;
        }
        suspects.sort(Comparator.comparing(suspect ->
                suspect.defect() == null ? 0 : Math.min(2, suspect.trials().size())));
        return new Findings(suspects, defects.size(), scene.settings(), tried, skipped, inconclusive, interrupted);
    }

    private void tryWithNoDefect() {
        List<SweepResult> trials = new ArrayList<>();
        for (Settings condition : Conditions.of(scene)) {
            if (!tried.isEmpty() && !Conditions.fits(scene, condition)) {
                skipped.add(condition);
                continue;
            }
            tried.add(condition);
            SweepResult sweep = sweep(condition, runs);
            trials.add(sweep);
            for (FaultKind kind : sweep.faults().keySet()) {
                if (own.add(kind) && sought.test(kind)) {
                    suspect(null, kind, trials);
                }
            }
        }
    }

    private void tryWith(Defect defect) {
        List<SweepResult> trials = new ArrayList<>();
        for (Settings condition : tried) {
            SweepResult sweep = sweep(condition.with(Setting.DEFECT, Spelling.of(defect)), runs);
            trials.add(sweep);
            Optional<FaultKind> fault = Stream.concat(defect.faults().stream(), sweep.faults().keySet().stream())
                    .filter(kind -> sweep.faults().containsKey(kind) && sought.test(kind) && !own.contains(kind))
                    .findFirst();
            if (fault.isPresent()) {
                suspect(defect, fault.get(), trials);
                return;
            }
        }
    }

    private void suspect(@Nullable Defect defect, FaultKind fault, List<SweepResult> trials) {
        SweepResult hit = trials.get(trials.size() - 1);
        Settings settings = hit.subject().settings();
        SweepResult without = null;
        if (settings.runtime() != RuntimeKind.HOST) {
            long failures = requireNonNull(hit.faults().get(fault)).runs();
            without = sweep(
                    settings.with(Setting.EARLY_DISPATCH, "off"), runs * ((FAILURES_EXPECTED - 1) / failures + 1));
        }
        suspects.add(new Suspect(defect, fault, List.copyOf(trials), without));
    }

    private SweepResult sweep(Settings settings, long count) {
        SweepResult result = new Sweep(scene.with(settings), SeedRange.of(0, count))
                .onProgress(soFar -> progress.at(defectsDone / (defects.size() + 1.0), settings))
                .run();
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
        inconclusive += result.inconclusive().runs();
        return result;
    }
}
