package dev.dagsh.runtime.machine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Words that keep hold of the tasks, actors, cells and steps that they name. A fault or a wait is made of one, so that
 * nobody has to search its text for a name. Build it with {@link #of}: adding it to a string keeps only the words.
 */
public final class Phrase {
    private enum Kind {
        TEXT,
        TASK,
        ACTOR,
        CELL,
        STEP
    }

    private record Part(Kind kind, long number, String words) {}

    private static final int MOST_LISTED = 6;

    private final List<Part> parts;

    private Phrase(List<Part> parts) {
        this.parts = parts;
    }

    /** Each piece is a phrase, or else plain text. */
    public static Phrase of(Object... pieces) {
        List<Part> parts = new ArrayList<>();
        for (Object piece : pieces) {
            if (piece instanceof Phrase phrase) {
                parts.addAll(phrase.parts);
            } else {
                parts.add(new Part(Kind.TEXT, 0, piece.toString()));
            }
        }
        return new Phrase(parts);
    }

    /** A task, by the number that events give it. */
    public static Phrase task(int number, String name) {
        return naming(Kind.TASK, number, name);
    }

    /** An actor, by its place in the model. */
    public static Phrase actor(int number, String name) {
        return naming(Kind.ACTOR, number, name);
    }

    public static Phrase cell(int address, String name) {
        return naming(Kind.CELL, address, name);
    }

    /** Reads {@code step 12}. */
    public static Phrase step(long number) {
        return naming(Kind.STEP, number, "step " + number);
    }

    private static Phrase naming(Kind kind, long number, String name) {
        return new Phrase(List.of(new Part(kind, number, name)));
    }

    public static Phrase join(String separator, List<Phrase> phrases) {
        return of(phrases.stream()
                .flatMap(phrase -> Stream.of(separator, phrase))
                .skip(1)
                .toArray());
    }

    /** The first few of a list, and how many more there are. */
    public static Phrase some(List<Integer> values, IntFunction<Phrase> each) {
        Phrase first =
                join(", ", values.stream().limit(MOST_LISTED).map(each::apply).toList());
        return values.size() > MOST_LISTED ? of(first, " and ", values.size() - MOST_LISTED, " more") : first;
    }

    /** Each once, in the order in which they are first named; and so for the other kinds. */
    public List<Integer> tasks() {
        return named(Kind.TASK).map(Math::toIntExact).toList();
    }

    public List<Integer> actors() {
        return named(Kind.ACTOR).map(Math::toIntExact).toList();
    }

    public List<Integer> cells() {
        return named(Kind.CELL).map(Math::toIntExact).toList();
    }

    public List<Long> steps() {
        return named(Kind.STEP).toList();
    }

    private Stream<Long> named(Kind kind) {
        return parts.stream()
                .filter(part -> part.kind == kind)
                .map(Part::number)
                .distinct();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Phrase phrase && parts.equals(phrase.parts);
    }

    @Override
    public int hashCode() {
        return parts.hashCode();
    }

    /** The words. */
    @Override
    public String toString() {
        return parts.stream().map(Part::words).collect(Collectors.joining());
    }
}
