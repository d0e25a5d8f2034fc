package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.input.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every option of a task but its tagged arguments. Commands, JavaScript, {@code show}, scripts, dumps and the graph's
 * hash all go through this table, so a new option is a constant here and a case in {@link #apply}. That case hands the
 * option's one spelling to {@link TaskBuilder#keep}, and whatever heeds the option asks {@link Task#option}.
 */
public enum TaskOption {
    AFTER(Form.LIST, "TASK", "Wait for these earlier tasks."),
    NOT_AFTER(Form.LIST, "TASK", "Get no edge from these tasks, whatever inference or a capture says."),
    ON(Form.VALUE, "CORES", "aic, aiv, mix, two of a cluster as in aic+aiv0, or dummy. Default: aiv."),
    BLOCKS(Form.VALUE, "N", "Its SPMD width. Default: 1."),
    SYNC_START(Form.FLAG, "", "All its blocks must start together."),
    EARLY_RESOLVE(Form.FLAG, "", "Its consumers may be staged while it runs."),
    DURATION(Form.VALUE, "TIME", "A block's time in a timed run. Default: 1us."),
    KERNEL(Form.VALUE, "NAME", "The name of its kernel, which groups it with other tasks of the same work."),
    WORKER(Form.LIST, "N", "On host, pin it to a worker, or to a group that starts together."),
    FAILS(Form.FLAG, "", "Its kernel fails."),
    DEFERRED(Form.FLAG, "", "It completes later, through the wait list. Its waits hold no core."),
    WAITS_FOR(Form.VALUE, "TASK", "Its kernel cannot finish until that task, maybe a later one, has run."),
    RANK(Form.LIST, "N", "It exists only on these ranks. Default: all."),
    SIGNAL(Form.REPEATED, "C[@R]", "Each block adds 1 to counter C on every peer, or on rank R."),
    WAIT(Form.REPEATED, "C[@R]:N", "Each block waits until every peer, or rank R, has added N to counter C."),
    BARRIER(Form.VALUE, "KIND", "A barrier in its kernel, of all cores of its types or of its own blocks."),
    IF(Form.VALUE, "VIEW", "A dispatch predicate reads this view. It adds no edge."),
    SKIPPED(Form.FLAG, "", "Its predicate is false: it takes no core, writes nothing and signals nothing.");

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
        return this == ON ? Shape.coreNames() : this == BARRIER ? Spelling.all(Barrier.values()) : List.of();
    }

    /** Whether it is something that a block does, so that a dummy cannot have it. */
    boolean isInKernel() {
        return this == SIGNAL || this == WAIT || this == BARRIER;
    }

    /** Whether the host runtime would give a wrong answer by passing over it. */
    boolean needsChip() {
        return isInKernel() || this == IF || this == SKIPPED;
    }

    /** Checks a value, and gives it to a task. */
    public TaskBuilder apply(TaskBuilder task, String text) {
        return switch (this) {
            case AFTER -> task.after(items(text));
            case NOT_AFTER -> task.notAfter(items(text));
            case KERNEL -> task.keep(this, kernelName(text));
            case ON -> task.lanes(Shape.lanesNamed(text));
            case BLOCKS -> task.blocks(number(text));
            case SYNC_START -> task.syncStart(Boolean.parseBoolean(text));
            case EARLY_RESOLVE -> task.earlyResolve(Boolean.parseBoolean(text));
            case DURATION -> task.durationNanos(Quantities.nanos(text));
            case WORKER -> task.workers(items(text).stream().map(this::number).toList());
            case FAILS -> task.fails(Boolean.parseBoolean(text));
            case DEFERRED -> task.deferred(Boolean.parseBoolean(text));
            case WAITS_FOR -> task.waitsFor(text);
            case RANK -> task.keep(this, rankList(text));
            case SIGNAL -> task.keep(this, CounterUse.signal(text).toString());
            case WAIT -> task.keep(this, CounterUse.await(text).toString());
            case BARRIER -> task.keep(this, Spelling.of(Spelling.choose("--barrier value", text, Barrier.values())));
            case IF -> task.keep(this, text.strip());
            case SKIPPED -> task.keep(this, Boolean.parseBoolean(text) ? "true" : null);
        };
    }

    /** The options that make a plain task into this one, when each is applied in turn. */
    public static List<Use> of(Task task) {
        List<Use> uses = new ArrayList<>();
        AFTER.note(uses, !task.after().isEmpty(), String.join(",", task.after()));
        ON.note(uses, task.on() != Shape.AIV, Shape.nameOfLanes(task.lanes()));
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

    private static String kernelName(String text) {
        if (text.isBlank()) {
            throw new BadInputException("--kernel needs a name");
        }
        return text.strip();
    }

    private int number(String text) {
        return (int) Quantities.integer("--" + key(), text, 0, Integer.MAX_VALUE);
    }

    private static String rankList(String text) {
        return items(text).stream()
                .map(item -> Ranks.number("--rank", item))
                .sorted()
                .distinct()
                .map(String::valueOf)
                .collect(Collectors.joining(","));
    }

    private static List<String> items(String text) {
        return List.of(text.split(",", -1));
    }
}
