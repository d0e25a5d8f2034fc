package dev.dagsh.shell.render;

import dev.dagsh.runtime.input.Printable;
import java.util.function.Supplier;

/**
 * One line that shows how long work is going, redrawn in place. It appears only on a terminal, and only once the work
 * has taken a moment. Closing it wipes the line. One thread uses it.
 */
public final class ProgressBar implements AutoCloseable {
    private static final long FIRST_DRAWN_AFTER_NANOS = 300_000_000;
    private static final long REDRAWN_AFTER_NANOS = 100_000_000;
    private static final int BAR_COLUMNS = 20;

    private final Channel channel;
    private final long start = System.nanoTime();
    private long dueAfterNanos = FIRST_DRAWN_AFTER_NANOS;
    private int drawnColumns;

    public ProgressBar(Channel channel) {
        this.channel = channel;
    }

    /** The time since the bar was made. */
    public long elapsedNanos() {
        return System.nanoTime() - start;
    }

    /**
     * Cheap to call often: the caption is asked for only when the line is due to be drawn.
     *
     * @param done the part of the work that is done, from 0 to 1; or NaN if unknown, which leaves the caption alone
     */
    public void show(double done, Supplier<String> caption) {
        if (!channel.terminal() || elapsedNanos() < dueAfterNanos) {
            return;
        }
        dueAfterNanos = elapsedNanos() + REDRAWN_AFTER_NANOS;
        String line = bar(done) + Printable.line(caption.get());
        draw(line.substring(0, Wrapping.fit(line, 0, room())));
    }

    /** Whether someone has been watching the work, and might like to know how long it took. */
    public boolean wasDrawn() {
        return dueAfterNanos > FIRST_DRAWN_AFTER_NANOS;
    }

    @Override
    public void close() {
        if (drawnColumns > 0) {
            // Ctrl-C may have left its ^C on the line.
            drawnColumns += 2;
            draw("");
            channel.write("\r");
        }
    }

    private static String bar(double done) {
        if (Double.isNaN(done)) {
            return "";
        }
        int percent = (int) Math.max(0, Math.min(100, 100 * done));
        int filled = percent * BAR_COLUMNS / 100;
        return "[" + "#".repeat(filled) + ".".repeat(BAR_COLUMNS - filled) + "] " + percent + "%  ";
    }

    private void draw(String line) {
        int columns = Wrapping.columns(line);
        channel.write("\r" + line + " ".repeat(Math.max(0, Math.min(drawnColumns, room()) - columns)));
        drawnColumns = columns;
    }

    /** Some terminals wrap on reaching the last column, and a carriage return does not go back up. */
    private int room() {
        return channel.columns().getAsInt() - 1;
    }
}
