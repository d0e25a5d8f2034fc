package dev.dagsh.shell.report;

import dev.dagsh.shell.command.common.Micros;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.format.export.Groups;
import dev.dagsh.simulator.format.files.Element;
import dev.dagsh.simulator.timing.KernelLoad;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The graph by kernel, in layers: each kernel stands below those that it waits for. */
public final class KernelDiagram {
    private static final int MOST_KERNELS = 120;
    private static final int LONGEST_NAME = 32;
    private static final double CHARACTER = 7.3;
    private static final double SMALL_CHARACTER = 6.1;
    private static final int BOX_HEIGHT = 34;
    private static final int LAYER = 70;
    private static final int GAP = 10;
    private static final int LANE = 6;
    private static final int LANES = 6;
    private static final int MARGIN = 50;

    private static final class Box {
        final String kernel;
        final String name;
        final String load;
        final double width;
        int layer;
        /** Of its middle, from the middle of the diagram. */
        double x;

        Box(String kernel, String load) {
            this.kernel = kernel;
            this.load = load;
            name = kernel.length() > LONGEST_NAME ? kernel.substring(0, LONGEST_NAME) + "..." : kernel;
            width = GAP + Math.max(CHARACTER * name.length(), SMALL_CHARACTER * load.length());
        }

        int top() {
            return layer * LAYER;
        }
    }

    private final List<Box> boxes = new ArrayList<>();
    private final List<Groups.Link> links;
    private int detours;

    private KernelDiagram(Groups graph, List<KernelLoad> loads) {
        Map<String, Double> busy = loads.stream().collect(Collectors.toMap(KernelLoad::kernel, KernelLoad::busyNanos));
        for (Groups.Group group : graph.groups()) {
            String count =
                    group.tasks().size() == 1 ? "" : Text.count(group.tasks().size(), "task") + ", ";
            boxes.add(new Box(group.kernel(), count + Micros.ofNanos(busy.getOrDefault(group.kernel(), 0.0))));
        }
        links = graph.reduced().links();
    }

    public static void drawIn(Element section, Groups graph, List<KernelLoad> loads, Chart colours) {
        int shown = Math.min(MOST_KERNELS, graph.groups().size());
        Page.note(
                section,
                "Each kernel with its time on the cores. A line leads down to a consumer, and is left out where others imply it. A dashed one leads back, as from one layer to the next."
                        + (shown < graph.groups().size()
                                ? " Only the first " + shown + " of "
                                        + Text.count(graph.groups().size(), "kernel") + " are drawn."
                                : ""));
        KernelDiagram diagram = new KernelDiagram(
                new Groups(
                        graph.groups().subList(0, shown),
                        graph.links().stream()
                                .filter(link -> link.from() < shown && link.to() < shown)
                                .toList()),
                loads);
        diagram.chooseLayers();
        diagram.draw(section.add("div").with("class", "kernels").add("svg"), diagram.placeAcross(), colours);
    }

    /** As high as its producers allow. One that has none then sinks to just above its first consumer. */
    private void chooseLayers() {
        for (int place = 0; place < boxes.size(); place++) {
            boxes.get(place).layer =
                    producers(place).mapToInt(box -> box.layer + 1).max().orElse(0);
        }
        for (int place = 0; place < boxes.size(); place++) {
            if (producers(place).findAny().isEmpty()) {
                boxes.get(place).layer =
                        consumers(place).mapToInt(box -> box.layer - 1).min().orElse(0);
            }
        }
    }

    /** Orders each layer by where its neighbours stand, a few times over. Returns the width of the widest. */
    private double placeAcross() {
        Map<Integer, List<Integer>> layers = IntStream.range(0, boxes.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        place -> boxes.get(place).layer, TreeMap::new, Collectors.toCollection(ArrayList::new)));
        double widest = 0;
        for (int pass = 0; pass < 3; pass++) {
            for (List<Integer> layer : layers.values()) {
                layer.sort(Comparator.comparingDouble(place -> Stream.concat(producers(place), consumers(place))
                        .mapToDouble(box -> box.x)
                        .average()
                        .orElse(0)));
                double width = layer.stream()
                        .mapToDouble(place -> boxes.get(place).width + GAP)
                        .sum();
                double left = -width / 2;
                for (int place : layer) {
                    Box box = boxes.get(place);
                    box.x = left + (box.width + GAP) / 2;
                    left += box.width + GAP;
                }
                widest = Math.max(widest, width);
            }
        }
        return widest;
    }

    private Stream<Box> producers(int place) {
        return links.stream()
                .filter(link -> link.to() == place && link.from() < place)
                .map(link -> boxes.get(link.from()));
    }

    private Stream<Box> consumers(int place) {
        return links.stream()
                .filter(link -> link.from() == place && link.to() > place)
                .map(link -> boxes.get(link.to()));
    }

    private void draw(Element svg, double widest, Chart colours) {
        long width = Math.round(widest) + 2 * MARGIN;
        int height = boxes.stream().mapToInt(Box::top).max().orElse(0) + BOX_HEIGHT + 2 * GAP;
        svg.with("width", width)
                .with("height", height)
                .with("viewBox", -width / 2 + " " + -GAP + " " + width + " " + height);
        for (Groups.Link link : links) {
            Box from = boxes.get(link.from());
            Box to = boxes.get(link.to());
            Element path = link.from() < link.to()
                    ? svg.add("path").with("d", down(from, to))
                    : svg.add("path").with("d", back(from, to)).with("class", "back");
            path.add("title", from.kernel + " to " + to.kernel + ": " + Text.count(link.edges(), "edge"));
        }
        for (Box box : boxes) {
            svg.add("rect")
                    .with("x", Math.round(box.x - box.width / 2))
                    .with("y", box.top())
                    .with("width", Math.round(box.width))
                    .with("height", BOX_HEIGHT)
                    .with("rx", 5)
                    .with("fill", colours.colour(box.kernel));
            svg.add("text", box.name).with("x", Math.round(box.x)).with("y", box.top() + 11);
            svg.add("text", box.load)
                    .with("x", Math.round(box.x))
                    .with("y", box.top() + 25)
                    .with("class", "load");
        }
    }

    /** A line that skips layers goes round their boxes, in one of a few lanes on the nearer side. */
    private String down(Box from, Box to) {
        if (to.layer == from.layer + 1) {
            return "M" + point(from.x, from.top() + BOX_HEIGHT) + bend(from.x, to.x, to.top());
        }
        double edge = boxes.stream()
                .filter(box -> box.layer > from.layer && box.layer < to.layer)
                .mapToDouble(box -> Math.abs(box.x) + box.width / 2)
                .max()
                .orElse(0);
        double lane = Math.copySign(
                Math.max(edge + GAP + LANE * (detours++ % LANES), Math.min(Math.abs(from.x), Math.abs(to.x))),
                from.x + to.x);
        return "M" + point(from.x, from.top() + BOX_HEIGHT) + bend(from.x, lane, from.top() + LAYER) + "V"
                + (to.top() - LAYER + BOX_HEIGHT) + bend(lane, to.x, to.top());
    }

    /** Across the gap above a layer. */
    private static String bend(double fromX, double toX, int top) {
        double middle = top - (LAYER - BOX_HEIGHT) / 2.0;
        return "C" + point(fromX, middle) + point(toX, middle) + point(toX, top);
    }

    /** Round the right of both. */
    private static String back(Box from, Box to) {
        double start = from.x + from.width / 2;
        double end = to.x + to.width / 2;
        double reach = Math.max(start, end) + (from.equals(to) ? 2 * GAP : MARGIN);
        double startY = from.top() + BOX_HEIGHT - GAP;
        double endY = to.top() + GAP;
        return "M" + point(start, startY) + "C" + point(reach, startY) + point(reach, endY) + point(end, endY);
    }

    private static String point(double x, double y) {
        return Math.round(x) + "," + Math.round(y) + " ";
    }
}
