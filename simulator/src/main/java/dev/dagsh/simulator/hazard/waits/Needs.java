package dev.dagsh.simulator.hazard.waits;

import dev.dagsh.runtime.graph.CounterUse;
import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.Rank;
import dev.dagsh.simulator.hazard.OpOrder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What each wait needs, on all ranks, as {@link Delays}. It knows what each of the moments stands for. */
final class Needs {
    enum Kind {
        /** A task starts. */
        START,
        /** A {@code get} or {@code put} returns. */
        CALL,
        /** A task's signal is sent, or a task that another {@code --waits-for} has run. */
        SIGNAL,
        /** All that a wait asks for has come. */
        WAIT,
        /** A waiter lets go of what it holds. */
        HOLD
    }

    /**
     * @param task on its rank; for a call, the index of the op
     * @param use null unless it is about a counter
     */
    record Moment(
            int number,
            Kind kind,
            int rank,
            int task,
            @Nullable CounterUse use) {}

    /** A wait for which a sender's signals add up to only so much. */
    record Shortfall(Moment waiter, int sender, long sent) {}

    private record Channel(int sender, int receiver, String counter) {}

    /** A channel's signals in submit order: the total after each, and the moment when it and all before it are sent. */
    private record Feed(LongArrayList totals, IntArrayList moments) {}

    final List<RankGraph> ranks;
    final Delays delays = new Delays();
    final List<Shortfall> shortfalls = new ArrayList<>();

    /** The waits that a signal could end which is later than those that they need. */
    final BitSet haveSpareSignals = new BitSet();

    private final Map<Integer, Moment> moments = new LinkedHashMap<>();
    private final Map<Channel, Feed> feeds = new HashMap<>();
    private final int[] firstStart;

    Needs(List<RankGraph> ranks) {
        this.ranks = ranks;
        firstStart = new int[ranks.size()];
        for (int rank = 0; rank < ranks.size(); rank++) {
            addRank(rank);
        }
        all(Kind.WAIT).forEach(this::feed);
    }

    private void addRank(int rank) {
        RankGraph graph = ranks.get(rank);
        OpOrder order = graph.order;
        firstStart[rank] = delays.add(graph.run.tasks());
        int firstEnd = delays.add(order.size());
        int[] hasRun = new int[graph.run.tasks()];
        List<Moment> waitsForTasks = new ArrayList<>();
        for (int op = 0; op < order.size(); op++) {
            int task = order.taskOf(op);
            for (int earlier : order.before(op)) {
                delays.delays(firstEnd + earlier, task < 0 ? firstEnd + op : firstStart[rank] + task);
            }
            if (task >= 0) {
                hasRun[task] = addKernel(rank, task, firstEnd + op, waitsForTasks);
            } else if (order.op(op) instanceof Op.Access) {
                note(firstEnd + op, Kind.CALL, rank, op, null);
            }
        }
        for (Moment wait : waitsForTasks) {
            int awaited = graph.run
                    .plan()
                    .graph()
                    .require(Objects.requireNonNull(graph.run.task(wait.task).waitsFor()));
            int ran = note(delays.add(1), Kind.SIGNAL, rank, awaited, null).number;
            delays.delays(hasRun[awaited], ran);
            delays.delays(ran, wait.number);
        }
    }

    /** Chains a task's signals and waits from its start to its end. Returns the moment at which its blocks finish. */
    private int addKernel(int rank, int task, int end, List<Moment> waitsForTasks) {
        RankGraph graph = ranks.get(rank);
        int hold = graph.waits(task)
                ? note(delays.addHold(graph.blockade(task), firstStart[rank]), Kind.HOLD, rank, task, null).number
                : -1;
        List<@Nullable CounterUse> uses = new ArrayList<>(graph.run.task(task).counterUses());
        if (graph.run.task(task).waitsFor() != null) {
            uses.add(0, null);
        }
        int reached = firstStart[rank] + task;
        for (CounterUse use : uses) {
            int passed = delays.add(1);
            delays.delays(reached, passed);
            reached = passed;
            if (use != null && !use.isWait()) {
                send(note(passed, Kind.SIGNAL, rank, task, use), use, graph.run.blocks(task));
                continue;
            }
            Moment wait = note(delays.add(1), Kind.WAIT, rank, task, use);
            delays.delays(wait.number, graph.run.isDeferred(task) ? end : passed);
            delays.delays(wait.number, hold);
            if (use == null) {
                waitsForTasks.add(wait);
            }
        }
        delays.delays(reached, end);
        return reached;
    }

    private void send(Moment signal, CounterUse use, int blocks) {
        for (int receiver = 0; receiver < ranks.size(); receiver++) {
            if (use.joins(signal.rank, receiver, ranks.size())) {
                Feed feed = feedOf(new Channel(signal.rank, receiver, use.counter()));
                int allSent = delays.add(1);
                delays.delays(signal.number, allSent);
                delays.delays(feed.moments.topInt(), allSent);
                feed.totals.add(feed.totals.topLong() + blocks);
                feed.moments.add(allSent);
            }
        }
    }

    /** Each starts with a moment at which nothing has been sent. */
    private Feed feedOf(Channel channel) {
        return feeds.computeIfAbsent(channel, unused -> new Feed(LongArrayList.of(0), IntArrayList.of(delays.add(1))));
    }

    /** A wait needs each sender's signals, in submit order, until they add up to its count. */
    private void feed(Moment wait) {
        CounterUse use = wait.use;
        for (int sender = 0; use != null && sender < ranks.size(); sender++) {
            if (use.joins(wait.rank, sender, ranks.size())) {
                Feed feed = feedOf(new Channel(sender, wait.rank, use.counter()));
                int found = Arrays.binarySearch(feed.totals.elements(), 0, feed.totals.size(), use.count());
                int last = found >= 0 ? found : -found - 1;
                if (last == feed.totals.size()) {
                    shortfalls.add(new Shortfall(wait, sender, feed.totals.topLong()));
                    continue;
                }
                delays.delays(feed.moments.getInt(last), wait.number);
                if (feed.totals.topLong() > use.count()) {
                    haveSpareSignals.set(wait.number);
                }
            }
        }
    }

    private Moment note(int number, Kind kind, int rank, int task, @Nullable CounterUse use) {
        Moment moment = new Moment(number, kind, rank, task, use);
        moments.put(number, moment);
        return moment;
    }

    /** By rank, and then in submit order. Starts are not listed. */
    List<Moment> all(Kind kind) {
        return moments.values().stream().filter(moment -> moment.kind == kind).toList();
    }

    /** The moments of a cycle that tell its story: of the starts, those that a hold delays. */
    List<Moment> along(IntList cycle) {
        List<Moment> told = new ArrayList<>();
        for (int i = 0; i < cycle.size(); i++) {
            Moment moment = moments.get(cycle.getInt(i));
            Moment cause = moments.get(cycle.getInt((i + 1) % cycle.size()));
            if (cause != null && cause.kind == Kind.HOLD) {
                told.add(new Moment(
                        cycle.getInt(i), Kind.START, cause.rank, cycle.getInt(i) - firstStart[cause.rank], null));
            } else if (moment != null) {
                told.add(moment);
            }
        }
        return told;
    }

    Task task(Moment moment) {
        return ranks.get(moment.rank).run.task(moment.task);
    }

    /** As a run shows it. */
    String name(int rank, int task) {
        return ranks.get(rank).run.task(task).label(Rank.of(rank, ranks.size(), 0));
    }

    String name(Moment moment) {
        return name(moment.rank, moment.task);
    }
}
