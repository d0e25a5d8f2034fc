package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What each rank makes of a graph: the tasks that exist there, with the edges between them. */
public final class Ranks {
    private Ranks() {}

    static int number(String what, String text) {
        return (int) Quantities.integer(what, text, 0, Setting.MOST_RANKS - 1);
    }

    /** A plan for each rank, from that of the whole graph. Ranks with the same tasks have the same one. */
    public static List<Plan> plans(Plan whole, Settings settings) {
        Graph graph = whole.graph();
        requireRunnable(graph, settings);
        List<BitSet> absent =
                Stream.generate(BitSet::new).limit(settings.ranks()).toList();
        for (int number = 0; number < graph.tasks().size(); number++) {
            List<Integer> only = graph.tasks().get(number).ranks();
            for (int rank = 0; rank < absent.size() && !only.isEmpty(); rank++) {
                absent.get(rank).set(number, !only.contains(rank));
            }
        }
        Map<BitSet, Plan> plans = new HashMap<>(Map.of(new BitSet(), whole));
        return absent.stream()
                .map(tasks -> plans.computeIfAbsent(tasks, gone -> Plan.of(Rewrite.cut(graph, gone), settings)))
                .toList();
    }

    /** Refuses what the runtime lacks, and a rank that is not there. */
    public static void requireRunnable(Program graph, Settings settings) {
        graph.tasks().forEach(task -> requireKnown(task, settings));
        if (settings.runtime() != RuntimeKind.HOST) {
            return;
        }
        if (settings.ranks() > 1) {
            throw needsChip("ranks " + settings.ranks());
        }
        for (Op op : graph.ops()) {
            if (op instanceof Op.Access access) {
                throw needsChip(access.toString());
            }
        }
        for (Task task : graph.tasks()) {
            for (TaskOption.Use use : task.kept()) {
                if (use.option().needsChip()) {
                    throw needsChip("task " + task.name() + " --" + use.option().key());
                }
            }
        }
    }

    private static BadInputException needsChip(String what) {
        return new BadInputException(what + " needs a chip runtime, not host; use --runtime tmr or hbg");
    }

    /** Refuses a task that names a rank that is not there. */
    public static void requireKnown(Task task, Settings settings) {
        task.ranks().forEach(rank -> requireKnown(task, "--rank " + rank, rank, settings.ranks()));
        task.counterUses()
                .forEach(
                        use -> requireKnown(task, "--" + use.option().key() + " " + use, use.peer(), settings.ranks()));
    }

    private static void requireKnown(Task task, String option, int rank, int ranks) {
        if (rank >= ranks) {
            throw new BadInputException("task " + task.name() + " " + option + ": there is no rank " + rank + ", "
                    + (ranks == 1 ? "only rank 0" : "only 0 to " + (ranks - 1)) + "; 'set ranks " + (rank + 1)
                    + "' adds it");
        }
    }
}
