package dev.dagsh.runtime.machine;

/**
 * A line of a user's script.
 *
 * @param file the file's name without its folder, so that a run reads the same wherever it is made
 * @param inMainFile whether the line alone says enough
 */
public record Place(String file, int line, boolean inMainFile) {
    /** For a step's name: {@code line 7}, or {@code lock.js:7} in a file that the script imports. */
    public String brief() {
        return inMainFile ? "line " + line : toString();
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
