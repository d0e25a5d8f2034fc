package dev.dagsh.simulator.timing.timeline;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A timeline as the script of the HTML report reads it: tracks, each with its bars as a flat list of small numbers. */
public final class TimelineJson {
    /** Two timelines of so many bars take about 3 MB of a report. */
    private static final int MOST_BARS = 250_000;

    /**
     * The row of one actor.
     *
     * @param group empty for a thread
     * @param bars five numbers each: the gap after the one before, its length, its kind, its task, and its block or activity
     */
    public record Track(String name, String group, List<Long> bars) {}

    /**
     * The whole timeline. Timed ones count from the first block's start, so that they share an axis.
     *
     * @param leftOut says what a long run has lost; else empty
     */
    public record Drawn(boolean timed, List<Track> tracks, List<String> activities, String leftOut) {}

    private TimelineJson() {}

    /**
     * Thins a long run out.
     *
     * @param actors those that get a track even without a bar
     * @param taskNumber gives the report's number for one of this timeline's tasks, or -1
     */
    public static Drawn of(Timeline timeline, Set<String> actors, IntUnaryOperator taskNumber) {
        List<Bar> bars = timeline.bars();
        String leftOut = "";
        if (bars.size() > MOST_BARS && !timeline.timed()) {
            bars = bars.subList(bars.size() - MOST_BARS, bars.size());
            leftOut = "Only the end of this long run is drawn.";
        }
        if (bars.size() > MOST_BARS) {
            bars = bars.stream().filter(Bar::runs).toList();
            leftOut = "The threads' work and the gated waits of this long run are left out.";
        }
        if (bars.size() > MOST_BARS) {
            bars = outermost(bars);
            leftOut =
                    "Of this long run, only each task's first and last block is drawn, so the cores were busier than they look.";
        }
        return encode(
                new Timeline(timeline.model(), timeline.result(), timeline.timed(), bars, timeline.stoppedAt()),
                actors,
                taskNumber,
                leftOut);
    }

    private static List<Bar> outermost(List<Bar> bars) {
        Map<Integer, Bar> first = new HashMap<>();
        Map<Integer, Bar> last = new HashMap<>();
        for (Bar bar : bars) {
            first.merge(bar.task(), bar, BinaryOperator.minBy(Comparator.comparingLong(Bar::start)));
            last.merge(bar.task(), bar, BinaryOperator.maxBy(Comparator.comparingLong(Bar::end)));
        }
        return bars.stream()
                .filter(bar -> bar.equals(first.get(bar.task())) || bar.equals(last.get(bar.task())))
                .toList();
    }

    private static Drawn encode(Timeline timeline, Set<String> actors, IntUnaryOperator taskNumber, String leftOut) {
        long origin = timeline.timed()
                ? timeline.bars().stream()
                        .filter(Bar::runs)
                        .mapToLong(Bar::start)
                        .min()
                        .orElse(0)
                : 0;
        Set<Integer> used = new HashSet<>(timeline.tracks());
        Map<Integer, Track> tracks = new LinkedHashMap<>();
        IntStream.range(0, timeline.model().actors().size())
                .boxed()
                .filter(actor -> used.contains(actor) || actors.contains(timeline.actorName(actor)))
                .sorted(Comparator.comparing(timeline::group))
                .forEach(actor -> tracks.put(
                        actor, new Track(timeline.actorName(actor), timeline.group(actor), new LongArrayList())));
        Map<String, Integer> activities = new LinkedHashMap<>();
        long[] ends = new long[timeline.model().actors().size()];
        for (Bar bar : timeline.bars()) {
            long detail = bar.kind() == Bar.Kind.WORK
                    ? activities.computeIfAbsent(bar.activity(), unseen -> activities.size())
                    : bar.block();
            long task = bar.task() < 0 ? -1 : taskNumber.applyAsInt(bar.task());
            requireNonNull(tracks.get(bar.actor()))
                    .bars()
                    .addAll(List.of(
                            bar.start() - origin - ends[bar.actor()],
                            bar.length(),
                            (long) bar.kind().ordinal(),
                            task,
                            detail));
            ends[bar.actor()] = bar.end() - origin;
        }
        return new Drawn(timeline.timed(), List.copyOf(tracks.values()), List.copyOf(activities.keySet()), leftOut);
    }
}
