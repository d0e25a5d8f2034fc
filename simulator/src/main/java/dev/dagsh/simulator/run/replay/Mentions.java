package dev.dagsh.simulator.run.replay;

/** Which names a fault's message holds. They are what a reader will look for first. */
public final class Mentions {
    private Mentions() {}

    /** Whether the name stands in the text, other than as part of a longer word. */
    public static boolean has(String text, String name) {
        for (int at = text.indexOf(name); at >= 0 && !name.isEmpty(); at = text.indexOf(name, at + 1)) {
            if (!isWordPart(text, at - 1) && !isWordPart(text, at + name.length())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isWordPart(String text, int at) {
        return at >= 0
                && at < text.length()
                && (Character.isLetterOrDigit(text.charAt(at)) || "_-".indexOf(text.charAt(at)) >= 0);
    }
}
