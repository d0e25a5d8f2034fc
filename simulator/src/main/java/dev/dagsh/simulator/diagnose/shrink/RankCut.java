package dev.dagsh.simulator.diagnose.shrink;

import dev.dagsh.runtime.graph.CounterUse;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Rewrite;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Rank;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.simulator.run.replay.NamedStep;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A scene with only some of its ranks, which are numbered anew. A signal or a wait for one that is gone goes too. */
final class RankCut {
    private final GraphScene scene;
    private final List<Integer> kept;
    private final BitSet gone = new BitSet();
    private final Map<String, String> taskNames = new HashMap<>();
    private final Map<String, String> actorNames = new HashMap<>();

    /** @param kept ascending */
    RankCut(GraphScene scene, List<Integer> kept) {
        this.scene = scene;
        this.kept = kept;
        for (Task task : scene.graph().tasks()) {
            List<Integer> left = renumbered(task.ranks());
            if (!task.ranks().isEmpty() && left.isEmpty()) {
                gone.set(scene.graph().indexOf(task.name()));
            } else {
                taskNames.put(
                        task.name(),
                        task.name().equals(task.nameOnAnyRank())
                                ? task.name()
                                : task.nameOnAnyRank() + "@" + left.get(0));
            }
        }
        for (Actor actor : scene.newModel().actors()) {
            if (kept.contains(actor.rank())) {
                String suffix =
                        Rank.of(actor.rank(), scene.settings().ranks(), 0).suffix();
                String bare = actor.name().substring(0, actor.name().length() - suffix.length());
                actorNames.put(
                        actor.name(),
                        Rank.of(kept.indexOf(actor.rank()), kept.size(), 0).mark(bare));
            }
        }
    }

    GraphScene scene() {
        Graph graph = GraphCuts.changing(Rewrite.cut(scene.graph(), gone), this::moved);
        return new GraphScene(graph, scene.settings().with(Setting.RANKS, Integer.toString(kept.size())));
    }

    String taskName(String old) {
        return taskNames.getOrDefault(old, old);
    }

    /** The steps of the ranks that are left, under their new names. */
    List<NamedStep> moves(List<NamedStep> all) {
        return all.stream()
                .filter(move -> actorNames.containsKey(move.actor()))
                .map(move -> new NamedStep(
                        actorNames.getOrDefault(move.actor(), ""),
                        move.step(),
                        taskName(move.task()),
                        move.alternative(),
                        move.hasEffect(),
                        move.sleeps()))
                .toList();
    }

    private Task moved(Task task) {
        List<CounterUse> uses = task.counterUses().stream()
                .filter(use -> use.peer() == CounterUse.EVERY_PEER || kept.contains(use.peer()))
                .map(use -> use.peer() == CounterUse.EVERY_PEER
                        ? use
                        : new CounterUse(use.counter(), kept.indexOf(use.peer()), use.count()))
                .toList();
        String ranks = renumbered(task.ranks()).stream().map(String::valueOf).collect(Collectors.joining(","));
        return task.renamed(this::taskName).toBuilder()
                .counterUses(uses)
                .keep(TaskOption.RANK, ranks.isEmpty() ? null : ranks)
                .build();
    }

    private List<Integer> renumbered(List<Integer> ranks) {
        return ranks.stream().filter(kept::contains).map(kept::indexOf).toList();
    }
}
