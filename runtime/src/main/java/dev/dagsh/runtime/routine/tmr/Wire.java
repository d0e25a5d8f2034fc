package dev.dagsh.runtime.routine.tmr;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.chip.Offer;
import dev.dagsh.runtime.routine.chip.Release;
import dev.dagsh.runtime.routine.chip.Work;
import dev.dagsh.runtime.routine.program.Links;
import dev.dagsh.runtime.routine.program.Orchestrator;
import dev.dagsh.runtime.routine.program.Wires;
import dev.dagsh.runtime.routine.tmr.TmrRuntime.State;
import dev.dagsh.runtime.settings.Defect;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Links a task to producers that may be completing meanwhile. Its counts start one too high, so that no producer can
 * release it or offer it before the wiring is whole.
 */
final class Wire extends Routine<Wire.Step> {
    enum Step {
        THEN_FIND_PRODUCER,
        REFERENCE_PRODUCER,
        THEN_AFTER_POOLS,
        SET_COUNTS,
        THEN_FIND_HELD,
        JOIN_PRODUCER,
        FINISH_EARLY_COUNT,
        FINISH_COUNT
    }

    private final Local nth = local("nth");
    private final Local producers = local("producers");
    private final Local completed = local("completed");
    private final Local published = local("published");
    private final Local anyUnfinished = local("any-unfinished", Format.FLAG);
    private final Subject task;

    private final TmrRuntime tmr;
    private final Wires wires;
    private final Work work;
    private final Release release;
    private final Unreference unreference;
    private final Offer offer;
    /** Null if the pools have no limit. */
    private final @Nullable EdgePools pools;

    private final BitSet retaining = new BitSet();
    private final boolean checksProducer;

    Wire(Frame frame, TmrRuntime tmr, Release release, Unreference unreference, @Nullable EdgePools pools) {
        super(frame, "wire", Step.values());
        this.tmr = tmr;
        this.release = release;
        this.unreference = unreference;
        this.pools = pools;
        task = subject(tmr.run.taskName());
        wires = tmr.wires;
        work = tmr.chip.work();
        offer = new Offer(frame, tmr.chip);
        checksProducer = !tmr.run.has(Defect.EDGE_TO_CONSUMED_PRODUCER);
        Links links = wires.links();
        for (int link = 0; link < links.size() && !tmr.run.has(Defect.RETAIN_DROPPED); link++) {
            retaining.set(link, tmr.run.plan().retains(links.consumer(link), links.producer(link)));
        }
    }

    Wire of(int submitted) {
        task.set(submitted);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int t = task.get();
        return switch (step) {
            case THEN_FIND_PRODUCER -> find(Wires.FOUND) ? Step.REFERENCE_PRODUCER : makeRoomForEdges();
            case REFERENCE_PRODUCER -> {
                reference(wires.links().in(t, nth.next()));
                yield Step.THEN_FIND_PRODUCER;
            }
            case THEN_AFTER_POOLS -> result() == Orchestrator.ABORT ? done(result()) : Step.SET_COUNTS;
            case SET_COUNTS -> {
                tmr.unreleased.store(t, producers.get() + 1L);
                if (work.mayBeEarly(t)) {
                    tmr.unpublished.store(t, producers.get() + 1L);
                }
                producers.set(0);
                yield Step.THEN_FIND_HELD;
            }
            case THEN_FIND_HELD -> {
                if (find(Wires.HELD)) {
                    yield Step.JOIN_PRODUCER;
                }
                boolean hasToWait = anyUnfinished.take() != 0;
                yield hasToWait && work.mayBeEarly(t) ? Step.FINISH_EARLY_COUNT : Step.FINISH_COUNT;
            }
            case JOIN_PRODUCER -> join(wires.links().in(t, nth.next()));
            case FINISH_EARLY_COUNT -> {
                long left = tmr.unpublished.add(t, -1 - published.take());
                yield left == 0 ? call(offer.of(t), Step.FINISH_COUNT) : Step.FINISH_COUNT;
            }
            case FINISH_COUNT -> {
                long left = tmr.unreleased.add(t, -1L - completed.get());
                yield left == 0 ? handOver(release.of(t)) : done();
            }
        };
    }

    private Step makeRoomForEdges() {
        return pools == null ? Step.SET_COUNTS : call(pools.of(task.get(), producers.get()), Step.THEN_AFTER_POOLS);
    }

    private boolean find(int mark) {
        int found = wires.nextIn(task.get(), nth.get(), mark);
        nth.set(Math.max(found, 0));
        return found != Wires.NONE;
    }

    /** Under the producer's lock, which consuming it takes too. */
    private void reference(int link) {
        int producer = wires.links().producer(link);
        if (checksProducer && tmr.state.load(producer) == State.CONSUMED) {
            wires.set(link, 0);
            return;
        }
        tmr.references.add(producer, 1);
        producers.add(1);
        wires.set(link, Wires.HELD);
    }

    /** Under the producer's lock, which decides whether it or this wiring counts each thing that it has done. */
    private Step join(int link) {
        int producer = wires.links().producer(link);
        boolean isComplete = tmr.state.load(producer) != State.PENDING;
        int marks = isComplete ? 0 : Wires.JOINED;
        completed.add(isComplete ? 1 : 0);
        anyUnfinished.set(anyUnfinished.isSet() || !isComplete);
        if (pools != null && !isComplete) {
            pools.takeEdge(task.get());
        }
        if (work.mayBeEarly(task.get()) && work.isFlagged(producer)) {
            if (isComplete || tmr.hasPublished.glance(producer) != 0) {
                published.add(1);
            } else {
                marks |= Wires.AWAITS_PUBLISH;
            }
        }
        wires.set(link, retaining.get(link) ? marks | Wires.HELD : marks);
        tmr.run.events().emit(Event.WIRED, task.get(), producer, 0);
        return retaining.get(link) ? Step.THEN_FIND_HELD : call(unreference.drop(producer), Step.THEN_FIND_HELD);
    }
}
