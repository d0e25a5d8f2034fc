package dev.dagsh.runtime.machine;

import java.util.Arrays;

/** Carries a model's {@link Event}s to whoever listens, within the step that causes them. */
public final class Events {
    @FunctionalInterface
    public interface Listener {
        void on(Event event, int task, int other, long value);
    }

    private final Listener[][] listeners = new Listener[Event.values().length][0];

    /** A later listener hears an event first, so a recorder has it before a checker can end the run. */
    public void listen(Listener listener, Event... events) {
        for (Event event : events) {
            Listener[] before = listeners[event.ordinal()];
            Listener[] after = new Listener[before.length + 1];
            after[0] = listener;
            System.arraycopy(before, 0, after, 1, before.length);
            listeners[event.ordinal()] = after;
        }
    }

    public void forget(Listener listener) {
        Arrays.setAll(
                listeners,
                event -> Arrays.stream(listeners[event])
                        .filter(other -> !other.equals(listener))
                        .toArray(Listener[]::new));
    }

    public void emit(Event event, int task) {
        emit(event, task, 0, 0);
    }

    public void emit(Event event, int task, int other, long value) {
        for (Listener listener : listeners[event.ordinal()]) {
            listener.on(event, task, other, value);
        }
    }
}
