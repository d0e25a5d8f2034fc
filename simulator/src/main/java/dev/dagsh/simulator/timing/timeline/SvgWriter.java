package dev.dagsh.simulator.timing.timeline;

import static dev.dagsh.simulator.timing.timeline.FaultMarks.RED;
import static dev.dagsh.simulator.timing.timeline.Grid.LEFT;
import static dev.dagsh.simulator.timing.timeline.Grid.RIGHT;
import static dev.dagsh.simulator.timing.timeline.Grid.TOP;
import static dev.dagsh.simulator.timing.timeline.Grid.WIDTH;
import static dev.dagsh.simulator.timing.timeline.Look.fill;
import static dev.dagsh.simulator.timing.timeline.Svg.LINE;
import static dev.dagsh.simulator.timing.timeline.Svg.TEXT;

import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.timing.timeline.Bar.Kind;
import dev.dagsh.simulator.timing.timeline.Flows.Flow;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Draws a timeline: a row for each actor that did something, a legend, and the fault with its message. */
public final class SvgWriter {
    private static final int MARGIN = 16;
    private static final int SMALL_TEXT = 9;
    private static final int MOST_TICKS = 12;
    private static final int MOST_ARROWS = 60;
    private static final String INK = "#1f2328";
    private static final Look DASHED = Look.PLAIN.stroke(INK, 1).with("stroke-dasharray", "3 2");

    private static final Look PALE = Look.PLAIN.with("fill-opacity", 0.3);

    private final Timeline timeline;
    private final Svg svg;
    private final Palette palette;
    private final Grid grid;
    private final int labelSize;

    private SvgWriter(Timeline timeline) {
        this.timeline = timeline;
        svg = new Svg(timeline.headline());
        palette = new Palette(timeline);
        grid = new Grid(timeline);
        labelSize = grid.isRoomy() ? TEXT : SMALL_TEXT;
    }

    public static void write(Writer out, Timeline timeline) throws IOException {
        new SvgWriter(timeline).draw(out);
    }

    private void draw(Writer out) throws IOException {
        FaultReport fault = timeline.result().fault();
        svg.text(MARGIN, 22, 15, fill(fault == null ? INK : RED).bold(), timeline.headline());
        drawGrid();
        drawBars();
        int y = drawLegend(drawArrows());
        if (fault != null) {
            y = new FaultMarks(timeline, grid, svg).draw(fault, y + LINE / 2);
        }
        svg.write(out, WIDTH, y + MARGIN);
    }

    private void drawGrid() {
        for (int actor : grid.tracks()) {
            svg.rect(LEFT, grid.top(actor) + 1, RIGHT - LEFT, grid.height(actor) - 2, fill("#f6f8fa"), "");
            String name = timeline.actorName(actor);
            // A store buffer's name is long, and its end matters most.
            String[] parts = grid.isUpright(actor) ? name.split("(?=\\.)", 3) : new String[] {name};
            for (int i = 0; i < parts.length; i++) {
                double y = grid.middle(actor) + LINE * (i - (parts.length - 1) / 2.0);
                svg.text(
                        LEFT - 8,
                        y,
                        labelSize,
                        Look.PLAIN.with("text-anchor", "end"),
                        Svg.fit(parts[i], labelSize, LEFT - MARGIN));
            }
        }
        long tick = 1;
        for (int nth = 0; grid.end() / tick > MOST_TICKS; nth++) {
            tick = nth % 3 == 1 ? tick / 2 * 5 : tick * 2;
        }
        for (long time = 0; time <= grid.end(); time += tick) {
            svg.line(grid.x(time), TOP - 4, grid.x(time), grid.bottom(), Look.PLAIN.stroke("#d8dee4", 1));
            String label = time == 0 ? "0" : timeline.timed() ? Quantities.duration(time) : "step " + time;
            svg.text(grid.x(time), TOP - 14, TEXT, Look.CENTRED.and(fill("#57606a")), label);
        }
    }

    /** A bar that would add less than a pixel to its row is left out, so a long run gives no larger a file. */
    private void drawBars() {
        double[] drawnTo = new double[timeline.model().actors().size()];
        for (Bar bar : timeline.bars()) {
            double left = grid.x(bar.start());
            double width = Math.max(1, grid.x(bar.end()) - left);
            if (grid.x(bar.end()) < drawnTo[bar.actor()] + 0.5 && bar.kind() != Kind.UNFINISHED) {
                continue;
            }
            drawnTo[bar.actor()] = left + width;
            svg.rect(
                    left,
                    grid.top(bar.actor()) + 1,
                    width,
                    grid.height(bar.actor()) - 2,
                    style(bar, width),
                    tooltip(bar));
            if (grid.isUpright(bar.actor()) && Svg.width(timeline.caption(bar), labelSize) + MARGIN > width) {
                svg.upright(
                        left + width / 2,
                        grid.top(bar.actor()),
                        grid.height(bar.actor()),
                        SMALL_TEXT,
                        timeline.caption(bar));
            } else if (bar.kind() != Kind.GATED) {
                svg.label(left, width, grid.middle(bar.actor()), labelSize, labels(bar));
            }
        }
    }

    private Look style(Bar bar, double width) {
        if (bar.kind() == Kind.GATED) {
            return Svg.HATCHED;
        }
        if (bar.waits()) {
            return fill(palette.colour(bar)).and(PALE).and(bar.kind() == Kind.UNFINISHED ? DASHED : Look.PLAIN);
        }
        if (bar.kind() == Kind.UNFINISHED) {
            return fill(palette.colour(bar)).and(DASHED);
        }
        return width > 3 ? fill(palette.colour(bar)).stroke("white", 0.6) : fill(palette.colour(bar));
    }

    /** The longest first. */
    private List<String> labels(Bar bar) {
        return List.of(timeline.caption(bar), bar.activity(), palette.kernel(bar));
    }

    private String tooltip(Bar bar) {
        String when = timeline.timed()
                ? Quantities.duration(bar.length()) + " from " + Quantities.duration(bar.start())
                : bar.length() == 1 ? "step " + bar.end() : "steps " + (bar.start() + 1) + " to " + bar.end();
        String block = bar.kind() == Kind.WORK ? "" : ", block " + bar.block();
        return Svg.fit(timeline.caption(bar), TEXT, WIDTH) + block + ": " + when;
    }

    /** Returns what the arrows mean, or nothing if there are none. */
    private String drawArrows() {
        Flows flows = new Flows(timeline);
        List<Flow> drawn = new ArrayList<>();
        List<Flow> broken = new ArrayList<>();
        IntStream.range(0, flows.tasks())
                .mapToObj(flows::into)
                .flatMap(List::stream)
                .forEach(flow -> {
                    List<Flow> list = flow.broken() ? broken : drawn;
                    if (list.size() <= MOST_ARROWS) {
                        list.add(flow);
                    }
                });
        boolean all = drawn.size() <= MOST_ARROWS;
        List<Flow> shown = all ? drawn : flows.lastChain();
        shown.stream()
                .limit(MOST_ARROWS)
                .forEach(flow -> drawArrow(flow, grid.x(flow.from().end()), INK));
        broken.forEach(flow -> drawArrow(flow, grid.x(flow.from().start()), RED));
        return (shown.isEmpty() ? "" : all ? "Arrows are edges. " : "Arrows are the chain of edges that ended last. ")
                + (broken.isEmpty() ? "" : "A red arrow is an edge that its consumer did not wait for. ");
    }

    private void drawArrow(Flow flow, double from, String colour) {
        svg.arrow(
                from,
                grid.middle(flow.from().actor()),
                grid.x(flow.to().start()),
                grid.middle(flow.to().actor()),
                colour);
    }

    /** Returns where it ends. */
    private int drawLegend(String arrows) {
        record Entry(Look style, String text) {}
        List<Entry> entries = new ArrayList<>();
        palette.colours().forEach((kernel, colour) -> entries.add(new Entry(fill(colour), Svg.fit(kernel, TEXT, 300))));
        if (palette.hasOthers()
                || (!entries.isEmpty() && timeline.bars().stream().anyMatch(bar -> bar.task() < 0))) {
            entries.add(new Entry(fill(Palette.OTHER), palette.hasOthers() ? "other" : "no task"));
        }
        if (has(Kind.GATED)) {
            entries.add(new Entry(Svg.HATCHED, "gated: waits for its doorbell"));
        }
        if (timeline.bars().stream().anyMatch(Bar::waits)) {
            entries.add(new Entry(fill(Palette.OTHER).and(PALE), "pale: waits in its kernel"));
        }
        if (has(Kind.UNFINISHED)) {
            entries.add(new Entry(fill("white").and(DASHED), "still running"));
        }
        double x = LEFT;
        int y = grid.bottom() + 2 * LINE;
        for (Entry entry : entries) {
            double width = 36 + Svg.width(entry.text, TEXT);
            if (x + width > RIGHT) {
                x = LEFT;
                y += LINE;
            }
            svg.rect(x, y - 6, 14, 12, entry.style, "");
            svg.text(x + 19, y, TEXT, Look.PLAIN, entry.text);
            x += width;
        }
        int idle = timeline.model().actors().size() - grid.tracks().size();
        svg.text(
                LEFT,
                y + LINE,
                TEXT,
                fill("#57606a"),
                arrows + (idle == 0 ? "" : "Idle actors left out: " + idle + "."));
        return y + LINE;
    }

    private boolean has(Kind kind) {
        return timeline.bars().stream().anyMatch(bar -> bar.kind() == kind);
    }
}
