package dev.dagsh.simulator.timing.timeline;

import java.util.List;

/** Where things lie in the picture of a timeline: time runs to the right, and each track has a row. */
final class Grid {
    static final int WIDTH = 1400;
    static final int LEFT = 110;
    static final int RIGHT = WIDTH - 40;
    static final int TOP = 66;

    private static final int GROUP_GAP = 8;
    private static final int MOST_ROOMY_ROWS = 30;
    private static final int MOST_STEPS_NAMED_LEVEL = 6;
    private static final int MOST_STEPS_NAMED = 130;
    private static final int MOST_THREADS_NAMED = 8;
    private static final int THIN_ROW = 12;
    private static final int ROOMY_ROW = 28;
    private static final int UPRIGHT_ROW = 150;

    private final List<Integer> tracks;
    private final long end;
    private final int[] tops;
    private final int[] heights;
    private final int bottom;

    Grid(Timeline timeline) {
        tracks = timeline.tracks();
        end = timeline.end();
        tops = new int[timeline.model().actors().size()];
        heights = new int[tops.length];
        long threads =
                tracks.stream().filter(actor -> timeline.group(actor).isEmpty()).count();
        boolean namesSteps = !timeline.timed()
                && end > MOST_STEPS_NAMED_LEVEL
                && end <= MOST_STEPS_NAMED
                && threads <= MOST_THREADS_NAMED;
        int y = TOP;
        String group = "";
        for (int actor : tracks) {
            y += timeline.group(actor).equals(group) ? 0 : GROUP_GAP;
            group = timeline.group(actor);
            tops[actor] = y;
            heights[actor] = namesSteps && group.isEmpty() ? UPRIGHT_ROW : isRoomy() ? ROOMY_ROW : THIN_ROW;
            y += heights[actor];
        }
        bottom = y;
    }

    List<Integer> tracks() {
        return tracks;
    }

    long end() {
        return end;
    }

    boolean isRoomy() {
        return tracks.size() <= MOST_ROOMY_ROWS;
    }

    /** In a short run, a thread's row is tall enough to name each step in upright text. */
    boolean isUpright(int actor) {
        return heights[actor] == UPRIGHT_ROW;
    }

    double x(long time) {
        return LEFT + (RIGHT - LEFT) * ((double) time / end);
    }

    int top(int actor) {
        return tops[actor];
    }

    int height(int actor) {
        return heights[actor];
    }

    double middle(int actor) {
        return tops[actor] + heights[actor] / 2.0;
    }

    int bottom() {
        return bottom;
    }
}
