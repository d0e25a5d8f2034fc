package dev.dagsh.simulator.diagnose.shrink;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/**
 * A failing run, cut down while the same kind of fault remains. It is small, but not sure to be the smallest: a cut is
 * judged by a bounded search. The same run always gives the same answer.
 *
 * @param interrupted whether the thread was interrupted, so that this is only the smallest found by then
 */
public record Shrink(Size before, Size after, RecordedRun run, boolean interrupted) {

    /** Tells {@code progress} of each smaller run as it is found. */
    public static Shrink of(RecordedRun run, Consumer<Size> progress) {
        FaultReport fault = run.result().fault();
        if (fault == null) {
            throw new BadInputException("the run has no fault to keep; sweep finds one that has");
        }
        Failure failure = new Failure(run, fault.kind(), progress);
        Size before = failure.size();
        boolean interrupted = false;
        try {
            cut(failure, fault);
        } catch (CancellationException e) {
            Thread.interrupted();
            interrupted = true;
        }
        RecordedRun smallest = RecordedRun.of(failure.scene(), failure.take().schedule());
        return new Shrink(before, failure.size(), smallest, interrupted);
    }

    private static void cut(Failure failure, FaultReport fault) {
        if (failure.scene() instanceof GraphScene) {
            SceneShrinker scene = new SceneShrinker(failure, fault.involves().tasks());
            boolean gained;
            do {
                gained = scene.cut();
            } while (gained);
        }
        new OrderShrinker(failure).cut();
    }
}
