package dev.dagsh.simulator.diagnose.shrink;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.NamedStep;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.replay.Schedule;
import dev.dagsh.simulator.run.replay.Variations;
import dev.dagsh.simulator.run.replay.Variations.Take;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The smallest failing run so far. It gives way only to one that has been seen to end in the same kind of fault. */
final class Failure {
    private static final int MOST_SEEDS = 3_000;
    private static final long SEARCH_STEPS = 300_000;
    /** A step that calls the user's script costs about this many plain ones. */
    private static final int SCRIPT_COST = 20;

    private final FaultKind kind;
    private final Consumer<Size> progress;
    /** Seeds are fixed, so a scene is swept only once, however many cuts lead to it. */
    private final Set<String> swept = new HashSet<>();

    private Scene scene;
    private Variations variations;
    private Take take;

    Failure(RecordedRun run, FaultKind kind, Consumer<Size> progress) {
        this.kind = kind;
        this.progress = progress;
        scene = run.scene();
        variations = new Variations(scene, scene.newModel());
        take = variations.exactly(run.schedule());
    }

    FaultKind kind() {
        return kind;
    }

    Scene scene() {
        return scene;
    }

    Take take() {
        return take;
    }

    Size size() {
        return Size.of(scene, take);
    }

    /** The work of all the orders that have been tried on this scene, in plain steps. */
    long effort() {
        return variations.stepsTaken() * cost();
    }

    /** Tries the same scene in another order, and takes it if it fails with fewer switches, or else fewer steps. */
    boolean tryOrder(List<NamedStep> moves) {
        Take tried = variations.near(moves, take.schedule(), kind == FaultKind.LIVELOCK);
        int gain = take.switches() - tried.switches();
        boolean smaller =
                gain > 0 || (gain == 0 && tried.moves().size() < take.moves().size());
        return smaller && accept(scene, variations, tried);
    }

    /** The order that failed, less the steps of the tasks that are gone. */
    private boolean tryInSameOrder(GraphScene smaller, List<NamedStep> moves) {
        List<NamedStep> left = moves.stream()
                .filter(move -> move.task().isEmpty() || smaller.graph().indexOf(move.task()) >= 0)
                .toList();
        Variations others = new Variations(smaller, smaller.newModel());
        // What was inherited lay where the old layout had its cells.
        Schedule start = Schedule.of(take.schedule().start());
        return accept(smaller, others, others.near(left, start, kind == FaultKind.LIVELOCK));
    }

    /** Tries a smaller scene in the order of those moves, and then under seeds. */
    boolean tryScene(GraphScene smaller, List<NamedStep> moves) {
        if (tryInSameOrder(smaller, moves)) {
            return true;
        }
        if (!swept.add(smaller.hash() + smaller.settings())) {
            return false;
        }
        Runner runner = new Runner(smaller);
        long steps = 0;
        for (long seed = 0; seed < MOST_SEEDS && steps * cost() < SEARCH_STEPS; seed++) {
            if (runner.trial(seed).faultKind() == kind) {
                Schedule found = RecordedRun.of(smaller, runner, seed).schedule();
                Variations others = new Variations(smaller, runner.model());
                return accept(smaller, others, others.exactly(found));
            }
            steps += runner.steps();
        }
        return false;
    }

    private boolean accept(Scene its, Variations others, Take tried) {
        boolean fails = tried.fault() == kind;
        if (fails) {
            scene = its;
            variations = others;
            take = tried;
            progress.accept(size());
        }
        return fails;
    }

    private int cost() {
        return scene.parallel() ? 1 : SCRIPT_COST;
    }
}
