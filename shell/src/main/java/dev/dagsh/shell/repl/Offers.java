package dev.dagsh.shell.repl;

import dev.dagsh.runtime.input.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jline.reader.Candidate;
import org.jspecify.annotations.Nullable;

/** Gathers the endings that fit a half-typed word. */
final class Offers {
    private static final int MOST_LISTED = 1000;
    private static final int MOST_DESCRIBED = 12;
    private static final int WIDEST = 78;

    private record Offer(String shown, @Nullable String description, boolean finished) {}

    private final String word;
    private final int settled;
    private final NavigableMap<String, Offer> byValue;

    Offers(String word) {
        this(word, 0, new TreeMap<>());
    }

    private Offers(String word, int settled, NavigableMap<String, Offer> byValue) {
        this.word = word;
        this.settled = settled;
        this.byValue = byValue;
    }

    /** The part of the word that is being completed. */
    String typed() {
        return word.substring(settled);
    }

    /** The same offers, for what follows so many more characters, such as a folder or the start of a list. */
    Offers after(int characters) {
        return new Offers(word, settled + characters, byValue);
    }

    void add(String name) {
        add(name, null, true);
    }

    void add(String name, String description) {
        add(name, description, true);
    }

    /** A name that more will follow, so that no space is put after it. */
    void addOpen(String name) {
        add(name, null, false);
    }

    List<Candidate> candidates() {
        List<Candidate> candidates = new ArrayList<>();
        int longest = byValue.values().stream()
                .mapToInt(offer -> offer.shown.length())
                .max()
                .orElse(0);
        byValue.forEach((value, offer) -> {
            String shown = byValue.size() <= MOST_DESCRIBED ? described(offer, longest) : offer.shown;
            candidates.add(new Candidate(value, shown, null, null, null, null, offer.finished));
        });
        return candidates;
    }

    /** JLine's own descriptions are set to the right, where they are hard to read. */
    private static String described(Offer offer, int nameColumns) {
        if (offer.description == null) {
            return offer.shown;
        }
        String line = offer.shown + " ".repeat(nameColumns + 2 - offer.shown.length()) + offer.description;
        return line.length() <= WIDEST ? line : line.substring(0, WIDEST - 3) + "...";
    }

    private void add(String name, @Nullable String description, boolean finished) {
        boolean fits = name.regionMatches(true, 0, word, settled, word.length() - settled);
        if (fits && Printable.line(name).equals(name)) {
            byValue.put(word.substring(0, settled) + name, new Offer(name, description, finished));
            if (byValue.size() > MOST_LISTED) {
                // The first and the last stay, since what they share is what all of them share.
                byValue.remove(byValue.lowerKey(byValue.lastKey()));
            }
        }
    }
}
