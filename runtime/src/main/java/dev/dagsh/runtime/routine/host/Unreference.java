package dev.dagsh.runtime.routine.host;

import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Frame;
import dev.dagsh.runtime.machine.Routine;
import dev.dagsh.runtime.machine.Subject;
import dev.dagsh.runtime.routine.host.HostRuntime.State;
import dev.dagsh.runtime.routine.program.MapEntries;
import dev.dagsh.runtime.settings.Defect;

/** Drops a reference to a task. Whoever drops the last consumes it, and erases the map entries that it still owns. */
final class Unreference extends Routine<Unreference.Step> {
    enum Step {
        DROP_REFERENCE,
        CONSUME,
        ERASE_ENTRIES
    }

    private final Subject task;
    private final HostRuntime host;
    private final MapEntries map;
    private final boolean checksOwner;

    Unreference(Frame frame, HostRuntime host) {
        super(frame, "unreference", Step.values());
        this.host = host;
        task = subject(host.run.taskName());
        map = host.map;
        checksOwner = !host.run.has(Defect.ERASE_UNCONDITIONAL);
    }

    Unreference of(int referenced) {
        task.set(referenced);
        return this;
    }

    @Override
    protected Step advance(Step step) {
        int t = task.get();
        return switch (step) {
            case DROP_REFERENCE -> host.references.add(t, -1) == 0 ? Step.CONSUME : done();
            // A new consumer can take a reference before this step, so the count may reach zero twice.
            case CONSUME -> {
                if (host.state.load(t) == State.CONSUMED) {
                    yield done();
                }
                host.state.store(t, State.CONSUMED);
                host.run.events().emit(Event.CONSUMED, t);
                yield map.firstOwnedBy(t) < 0 ? done() : Step.ERASE_ENTRIES;
            }
            case ERASE_ENTRIES -> {
                if (checksOwner) {
                    map.removeOwnedBy(t);
                } else {
                    eraseWhoeverOwns(t);
                }
                yield done();
            }
        };
    }

    /** Erases by key alone, though a later writer's entry may stand under it by now. */
    private void eraseWhoeverOwns(int t) {
        for (int own = map.firstOwnedBy(t); own >= 0; own = map.nextOwned(own)) {
            map.removeKeyOf(own);
        }
    }
}
