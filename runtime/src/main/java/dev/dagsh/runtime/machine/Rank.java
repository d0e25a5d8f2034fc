package dev.dagsh.runtime.machine;

/**
 * One of the chips in a model. Its actors, its cells and its tasks each have consecutive numbers.
 *
 * @param suffix what its names end in, such as {@code @1}; empty where there is no other rank
 * @param firstTask the model's number for the chip's own task 0
 */
public record Rank(int number, String suffix, int firstTask) {
    public static final Rank ONLY = new Rank(0, "", 0);

    public static Rank of(int number, int ranks, int firstTask) {
        return new Rank(number, ranks == 1 ? "" : "@" + number, firstTask);
    }

    /** The name as it is shown. One that says its rank already stays as it is. */
    public String mark(String name) {
        return name.endsWith(suffix) ? name : name + suffix;
    }

    /** The same for the names of a region's cells. */
    Format mark(Format index) {
        return suffix.isEmpty()
                ? index
                : Format.naming(value -> {
                    Phrase plain = index.phrase(value);
                    return plain.toString().contains(suffix) ? plain : Phrase.of(plain, suffix);
                });
    }
}
