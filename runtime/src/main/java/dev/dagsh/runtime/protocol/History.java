package dev.dagsh.runtime.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What {@code c11} keeps of one cell's past.
 *
 * @param messages of an atomic cell, the stores that some actor may yet read, in modification order
 * @param accesses of a plain cell, its last write and each actor's last read since, in the order of their marks
 */
record History(List<Message> messages, List<Access> accesses) {
    static final History NONE = new History(List.of(), List.of());

    /**
     * A store.
     *
     * @param view what a load that acquires it gets to see
     * @param glued whether a read-modify-write made it, so that nothing may come between it and the one before
     */
    record Message(long value, View view, boolean glued) {}

    /** A plain access, which has happened before whatever has its mark in view. */
    record Access(int mark, int actor, Operation operation) {}

    static History of(long firstValue) {
        return new History(List.of(new Message(firstValue, View.FIRST, false)), List.of());
    }

    int last() {
        return messages.size() - 1;
    }

    long value(int position) {
        return messages.get(position).value;
    }

    boolean hasRoomAfter(int position) {
        return position == last() || !messages.get(position + 1).glued;
    }

    History insert(int position, Message message) {
        List<Message> longer = new ArrayList<>(messages);
        longer.add(position, message);
        return new History(longer, accesses);
    }

    /** Without the messages before that one. */
    History from(int position) {
        List<Message> later = new ArrayList<>(messages.subList(position, messages.size()));
        later.set(0, new Message(later.get(0).value, later.get(0).view, false));
        return new History(later, accesses);
    }

    /** This very object, if no view changes. */
    History withViews(UnaryOperator<View> change) {
        List<Message> changed = null;
        for (int i = 0; i < messages.size(); i++) {
            Message message = messages.get(i);
            View view = change.apply(message.view);
            if (!view.equals(message.view)) {
                changed = changed == null ? new ArrayList<>(messages) : changed;
                changed.set(i, new Message(message.value, view, message.glued));
            }
        }
        return changed == null ? this : new History(changed, accesses);
    }

    long bytes() {
        return 64 + 96L * (messages.size() + accesses.size());
    }
}
