package dev.dagsh.simulator.timing.timeline;

import dev.dagsh.simulator.run.FaultReport;
import java.util.Comparator;
import java.util.List;

/** Draws a fault: a line where it happened, a frame around its actor, the steps that it cites, and its message. */
final class FaultMarks {
    static final String RED = "#cf222e";

    private static final Look OUTLINE = Look.fill("none").stroke(RED, 2);

    private static final int NARROWEST_FRAME = 8;
    private static final int MOST_LINES = 20;
    private static final int TAG_WIDTH = 70;

    private final Timeline timeline;
    private final Grid grid;
    private final Svg svg;

    FaultMarks(Timeline timeline, Grid grid, Svg svg) {
        this.timeline = timeline;
        this.grid = grid;
        this.svg = svg;
    }

    /** The message starts below {@code top}. Returns where it ends. */
    int draw(FaultReport fault, int top) {
        long at = timeline.stoppedAt();
        double right = grid.x(timeline.timed() ? at : at + 1);
        double width = Math.max(NARROWEST_FRAME, right - grid.x(at));
        int actor = timeline.actorAtFault();
        if (actor >= 0) {
            svg.rect(right - width, grid.top(actor), width, grid.height(actor), OUTLINE, "");
        }
        svg.line(right, Grid.TOP - 4, right, grid.bottom() + 6, OUTLINE);
        tag(right, "fault");
        double taggedFrom = right;
        for (long step : timeline.timed() ? List.<Long>of() : citedSteps(fault)) {
            double left = grid.x(step - 1);
            double dashedWidth = Math.max(1, grid.x(step) - left);
            svg.rect(
                    left, Grid.TOP, dashedWidth, grid.bottom() - Grid.TOP, OUTLINE.with("stroke-dasharray", "4 3"), "");
            taggedFrom = Math.min(left + dashedWidth / 2, taggedFrom - TAG_WIDTH);
            tag(taggedFrom, "step " + step);
        }
        int y = top;
        for (String line : fault.message().lines().limit(MOST_LINES).toList()) {
            y += Svg.LINE;
            svg.text(Grid.LEFT, y, Svg.TEXT, Look.fill(RED), Svg.fit(line, Svg.TEXT, Grid.RIGHT - Grid.LEFT));
        }
        return y;
    }

    /** The latest first. */
    private List<Long> citedSteps(FaultReport fault) {
        return fault.involves().steps().stream()
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    private void tag(double x, String text) {
        svg.text(
                x,
                grid.bottom() + 15,
                Svg.TEXT,
                Look.CENTRED.and(Look.fill(RED)).bold(),
                text);
    }
}
