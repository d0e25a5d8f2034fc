package dev.dagsh.runtime.machine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A shared first-in, first-out queue of tasks; each operation is atomic.
 *
 * <p>One cell holds its head, tail and size, and the tasks are chained through {@code links}. So equal contents are
 * equal states, whatever passed through before. Queues may share their links if no task is in two of them at once.
 */
public final class TaskQueue {
    public static final int NONE = -1;

    private static final int BITS = 21;
    private static final long FIELD = (1L << BITS) - 1;

    private final String name;
    private final Format taskName;
    private final Cell ends;
    private final Cells links;

    public TaskQueue(Layout layout, String name, Region.Kind kind, Cells links, Format taskName) {
        this.name = name;
        this.taskName = taskName;
        this.links = links;
        ends = layout.cell(name, kind, Format.naming(this::show));
    }

    /** The cells that chain the tasks of one or more queues. */
    public static Cells links(Layout layout, String name, int tasks, Format taskName) {
        return layout.cells(name, Region.Kind.PRIVATE, tasks, taskName, taskName.orNone());
    }

    public void initialise() {
        ends.store(0);
    }

    public boolean isEmpty() {
        return !ends.isSet();
    }

    /** The task that {@link #pop} would give, or {@link #NONE}. */
    public int front() {
        return head(ends.load());
    }

    /** The oldest task that passes the test, or {@link #NONE}. */
    public int find(IntPredicate test) {
        int task = front();
        while (task != NONE && !test.test(task)) {
            task = (int) links.peek(task) - 1;
        }
        return task;
    }

    public void push(int task) {
        long word = ends.load();
        if (word != 0) {
            links.poke(tail(word), task + 1L);
        }
        ends.store(pack(word == 0 ? task : head(word), task, size(word) + 1));
    }

    /** Pushes, unless the queue already holds {@code capacity} tasks. */
    public boolean offer(int task, int capacity) {
        boolean fits = size(ends.load()) < capacity;
        if (fits) {
            push(task);
        }
        return fits;
    }

    /** The oldest task, or {@link #NONE}. */
    public int pop() {
        long word = ends.load();
        if (word == 0) {
            return NONE;
        }
        int task = head(word);
        int next = (int) links.peek(task) - 1;
        links.poke(task, 0);
        ends.store(next == NONE ? 0 : pack(next, tail(word), size(word) - 1));
        return task;
    }

    public String name() {
        return name;
    }

    /** For display. A queue that was never initialised may hold anything, and reads as empty from there on. */
    public List<Integer> contents() {
        List<Integer> tasks = new ArrayList<>();
        int task = head(ends.peek());
        while (task >= 0 && task < links.length() && tasks.size() < size(ends.peek())) {
            tasks.add(task);
            task = (int) links.peek(task) - 1;
        }
        return tasks;
    }

    private Phrase show(long word) {
        if (word == 0) {
            return Phrase.of("empty");
        }
        if (size(word) == 0
                || Math.min(head(word), tail(word)) < 0
                || Math.max(head(word), tail(word)) >= links.length()) {
            return Phrase.of(word);
        }
        Phrase first = taskName.phrase(head(word));
        return switch (size(word)) {
            case 1 -> first;
            case 2 -> Phrase.of(first, ",", taskName.phrase(tail(word)));
            default -> Phrase.of(first, ",(", size(word) - 2, " more),", taskName.phrase(tail(word)));
        };
    }

    private static long pack(int head, int tail, int size) {
        return (head + 1L) | ((tail + 1L) << BITS) | ((long) size << (2 * BITS));
    }

    private static int head(long word) {
        return (int) (word & FIELD) - 1;
    }

    private static int tail(long word) {
        return (int) ((word >>> BITS) & FIELD) - 1;
    }

    private static int size(long word) {
        return (int) (word >>> (2 * BITS));
    }
}
