package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.replay.Names;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.replay.Step;
import dev.dagsh.simulator.run.replay.StepLine;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/**
 * The steps of a run that pass a filter.
 *
 * @param actors those that took any of these steps, in the model's order
 * @param earlier how many more passed, before these
 * @param polls how many more would have passed, had they not been empty polls
 */
public record Trace(List<StepLine> steps, List<Column> actors, long earlier, long polls) {
    /** An actor that has a column. */
    public record Column(String name, Actor.Role role) {}

    /**
     * A step must pass every part. An empty list passes all.
     *
     * @param polls whether to keep steps that changed nothing and saw nothing new; a filter by cell always does
     * @param last how many to keep, from the end
     */
    public record Filter(
            List<String> actors, List<String> tasks, List<String> cells, long from, long to, boolean polls, long last) {

        private Predicate<Step> on(Model model) {
            Names names = new Names(model);
            List<Integer> byActor = actors.stream().map(names::actor).toList();
            List<Integer> byTask = tasks.stream().map(names::task).toList();
            BitSet byCell = new BitSet();
            cells.forEach(cell -> byCell.or(names.cells(cell)));
            return step -> step.number() >= from
                    && step.number() <= to
                    && (actors.isEmpty() || byActor.contains(step.actor()))
                    && (tasks.isEmpty() || byTask.stream().anyMatch(step::concerns))
                    && (cells.isEmpty()
                            || step.reads().stream().anyMatch(read -> byCell.get(read.address()))
                            || step.writes().stream()
                                    .anyMatch(write ->
                                            byCell.get(write.address()) && (write.changes() || !step.hasEffect())));
        }

        private boolean keeps(Polls.Kind kind) {
            return polls || kind == Polls.Kind.WORK || (kind == Polls.Kind.POLL && !cells.isEmpty());
        }
    }

    public static Trace of(RecordedRun run, Filter filter) {
        Model model = run.scene().newModel();
        Predicate<Step> passes = filter.on(model);
        Polls polls = new Polls(model);
        Deque<Step> kept = new ArrayDeque<>();
        var left = new Object() {
            long earlier;
            long polls;
        };
        run.play(model, step -> {
            boolean matters = filter.keeps(polls.classify(step))
                    || step.number() == run.result().steps();
            if (!passes.test(step)) {
                return;
            }
            if (!matters) {
                left.polls++;
                return;
            }
            kept.add(step);
            if (kept.size() > filter.last()) {
                kept.remove();
                left.earlier++;
            }
        });
        List<Column> actors = kept.stream()
                .mapToInt(Step::actor)
                .distinct()
                .sorted()
                .mapToObj(model.actors()::get)
                .map(actor -> new Column(actor.name(), actor.role()))
                .toList();
        return new Trace(
                kept.stream().map(step -> StepLine.of(model, step)).toList(), actors, left.earlier, left.polls);
    }
}
