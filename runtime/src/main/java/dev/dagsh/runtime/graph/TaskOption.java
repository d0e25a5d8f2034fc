package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.input.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every option of a task but its tagged arguments. Commands, JavaScript, {@code show}, scripts, dumps and the graph's
 * hash all go through this table, so a new option is a constant here and a case in {@link #apply}. That case hands the
 * option's one spelling to {@link Task.Builder#keep}, and whatever heeds the option asks {@link Task#option}.
 */
public enum TaskOption {
    AFTER(Form.LIST, "TASK", "Wait for these earlier tasks."),
    ON(Form.VALUE, "CORES", "aic, aiv, mix or dummy. Default: aiv."),
    BLOCKS(Form.VALUE, "N", "Its SPMD width. Default: 1."),
    SYNC_START(Form.FLAG, "", "All its blocks must start together."),
    EARLY_RESOLVE(Form.FLAG, "", "Its consumers may be staged while it runs."),
    DURATION(Form.VALUE, "TIME", "A block's time in a timed run. Default: 1us."),
    WORKER(Form.LIST, "N", "On host, pin it to a worker, or to a group that starts together."),
    FAILS(Form.FLAG, "", "Its kernel fails."),
    DEFERRED(Form.FLAG, "", "It completes later, through the wait list."),
    WAITS_FOR(Form.VALUE, "TASK", "Its kernel cannot finish until that task, maybe a later one, has run.");

    /** How an option is written. */
    public enum Form {
        /** Its text is {@code true} or {@code false}. */
        FLAG,
        VALUE,
        /** Values with commas between them. */
        LIST,
        /** It may come many times, and keeps its order among all the options of this form. */
        REPEATED
    }

    /** An option with its value, as users write it. */
    public record Use(TaskOption option, String text) {}

    private final Form form;
    private final String label;
    private final String description;

    TaskOption(Form form, String label, String description) {
        this.form = form;
        this.label = label;
        this.description = description;
    }

    public static TaskOption named(String name) {
        return Spelling.choose("task option", name, values());
    }

    /** Its name without the dashes. */
    public String key() {
        return Spelling.of(this);
    }

    public Form form() {
        return form;
    }

    /** What help calls its value. */
    public String label() {
        return label;
    }

    public String description() {
        return description;
    }

    /** The words that it takes, for completion. */
    public List<String> choices() {
        return this == ON ? Spelling.all(Shape.values()) : List.of();
    }

    /** Checks a value, and gives it to a task. */
    public Task.Builder apply(Task.Builder task, String text) {
        return switch (this) {
            case AFTER -> task.after(items(text));
            case ON -> task.on(Spelling.choose("--on value", text, Shape.values()));
            case BLOCKS -> task.blocks(number(text));
            case SYNC_START -> task.syncStart(Boolean.parseBoolean(text));
            case EARLY_RESOLVE -> task.earlyResolve(Boolean.parseBoolean(text));
            case DURATION -> task.durationNanos(Quantities.nanos(text));
            case WORKER -> task.workers(items(text).stream().map(this::number).toList());
            case FAILS -> task.fails(Boolean.parseBoolean(text));
            case DEFERRED -> task.deferred(Boolean.parseBoolean(text));
            case WAITS_FOR -> task.waitsFor(text);
        };
    }

    /** The options that make a plain task into this one, when each is applied in turn. */
    public static List<Use> of(Task task) {
        List<Use> uses = new ArrayList<>();
        AFTER.note(uses, !task.after().isEmpty(), String.join(",", task.after()));
        ON.note(uses, task.on() != Shape.AIV, Spelling.of(task.on()));
        BLOCKS.note(uses, task.blocks() != 1, task.blocks());
        SYNC_START.note(uses, task.syncStart(), true);
        EARLY_RESOLVE.note(uses, task.earlyResolve(), true);
        DURATION.note(
                uses, task.durationNanos() != Task.DEFAULT_DURATION_NANOS, Quantities.duration(task.durationNanos()));
        WORKER.note(
                uses,
                !task.workers().isEmpty(),
                task.workers().stream().map(String::valueOf).collect(Collectors.joining(",")));
        FAILS.note(uses, task.fails(), true);
        DEFERRED.note(uses, task.deferred(), true);
        WAITS_FOR.note(uses, task.waitsFor() != null, task.waitsFor());
        uses.addAll(task.kept());
        return uses;
    }

    private void note(List<Use> uses, boolean isSet, @Nullable Object value) {
        if (isSet) {
            uses.add(new Use(this, String.valueOf(value)));
        }
    }

    private int number(String text) {
        return (int) Quantities.integer("--" + key(), text, 0, Integer.MAX_VALUE);
    }

    private static List<String> items(String text) {
        return List.of(text.split(",", -1));
    }
}
