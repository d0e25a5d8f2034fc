package dev.dagsh.simulator.explain;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.machine.Sleep;
import dev.dagsh.simulator.explain.History.Node;
import dev.dagsh.simulator.replay.Mentions;
import dev.dagsh.simulator.replay.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where a {@link Slice} starts, and how far from the fault each such step counts. */
final class Leads {
    private static final int LIKELY = 4;
    private static final int POSSIBLE = 8;
    private static final int BACKGROUND = 14;
    private static final int MOST_RACES = 2;
    private static final int EACH_OLDER = 4;

    /** Events that say nothing of where a task stands. */
    private static final Set<Event> BOOKKEEPING = EnumSet.of(Event.WIRED, Event.REFERENCE_DROPPED);

    private final History history;
    private final Model model;
    private final Focus focus;
    private final Slice slice;
    private final List<Node> certain = new ArrayList<>();
    private final Set<Node> likely = new HashSet<>();

    /** The model must stand where the run stopped. */
    Leads(History history, Model model, Focus focus, Slice slice) {
        this.history = history;
        this.model = model;
        this.focus = focus;
        this.slice = slice;
    }

    /** The steps that any explanation has. */
    List<Node> certain() {
        return certain;
    }

    /** The steps that are worth telling even if they changed nothing. */
    Set<Node> likely() {
        return likely;
    }

    /** Whether in such a fault no step breaks a promise, but the run cannot end. */
    static boolean isStuck(FaultKind kind) {
        return kind == FaultKind.DEADLOCK || kind == FaultKind.LIVELOCK;
    }

    void fromFault(FaultKind kind) {
        if (isStuck(kind)) {
            history.lastOfEachActor().forEach(this::fromStuckActor);
            unnoticedWrites();
            focus.tasks().forEach(this::lastWordOn);
        } else {
            isCertain(history.last(), 0);
        }
        whereTasksStand(isStuck(kind) ? POSSIBLE : BACKGROUND);
    }

    /** Both sides of the first few, and the step that acted on a stale read. Returns those that it took. */
    List<Encounter> fromRaces(List<Encounter> telling) {
        List<Encounter> taken = new ArrayList<>();
        for (Encounter race : telling) {
            if (taken.size() < MOST_RACES && !(certain.contains(race.node()) && certain.contains(race.write()))) {
                taken.add(race);
                isCertain(race.node(), LIKELY);
                isCertain(race.write(), LIKELY);
                isCertain(race.kind() == Encounter.Kind.OVERTAKEN ? race.node().next() : null, LIKELY);
            }
        }
        return taken;
    }

    /**
     * A protocol has no tasks to follow, but a lost wake-up is a load that came too soon and was never made again. Takes
     * the last such load of each of a user's actors, and returns them.
     */
    List<Encounter> fromMissedChanges() {
        Map<Integer, Encounter> lastByActor = new TreeMap<>();
        for (Encounter each : Encounter.all(history, model.memory().layout(), true)) {
            int actor = each.node().step.actor();
            if (each.kind() == Encounter.Kind.MISSED
                    && model.actors().get(actor).role() == Actor.Role.USER) {
                lastByActor.put(actor, each);
            }
        }
        for (Encounter missed : lastByActor.values()) {
            isCertain(missed.node(), LIKELY);
            isCertain(missed.write(), LIKELY);
        }
        return List.copyOf(lastByActor.values());
    }

    /** The last write of the cell that the fault points at, the write before it, and who has looked there since. */
    void fromClue(int address) {
        Layout layout = model.memory().layout();
        Region region = layout.regionOf(address);
        for (Node node : history.newestFirst()) {
            if (node.changes(address)) {
                isCertain(node, 0);
                lead(history.source(node, address), LIKELY);
                return;
            }
            boolean looksNearby = focus.isSubjectOf(node.step)
                    && Arrays.stream(node.cells())
                            .anyMatch(cell -> layout.regionOf(cell).equals(region));
            if (region.kind() != Region.Kind.GHOST && (node.touches(address) || looksNearby)) {
                lead(node, node.touches(address) ? LIKELY : POSSIBLE);
            }
        }
    }

    private void fromStuckActor(Node last) {
        Sleep sleep = model.memory().sleep();
        Actor actor = model.actors().get(last.step.actor());
        if (sleep.awake().contains(last.step.actor())) {
            spinning(last);
        } else if (sleep.hasLeft(last.step.actor())) {
            lead(last, isAwaited(actor) ? LIKELY : BACKGROUND + POSSIBLE);
        } else if (actor.role().mustLeave()) {
            // One that waits at a step of its own says more than one that found nothing to do in a whole pass.
            lead(last, actor.nextStep().equals(last.step.name()) ? LIKELY : BACKGROUND);
        }
    }

    private boolean isAwaited(Actor gone) {
        return model.actors().stream()
                .anyMatch(actor -> actor.role().mustLeave() && Mentions.has(actor.waitsFor(), gone.name()));
    }

    private void spinning(Node last) {
        Set<String> cycle = new HashSet<>();
        for (Node node = last; node != null && cycle.add(node.step.name()); node = node.previous()) {
            if (node.equals(last) || !node.step.hasEffect()) {
                isCertain(node, 0);
            }
        }
    }

    /** A change about a stuck task that nobody came to see, with the look that came too soon for it. */
    private void unnoticedWrites() {
        for (Node node : history.nodes()) {
            if (!focus.isSubjectOf(node.step)) {
                continue;
            }
            for (int address : node.cells()) {
                Node look = history.lookBeforeUnseenChange(node, address);
                if (look != null && focus.isSubjectOf(look.step) && !look.step.hasEffect() && look.step.task() >= 0) {
                    lead(node, POSSIBLE);
                    lead(look, LIKELY);
                }
            }
        }
    }

    private void lastWordOn(int task) {
        history.newestFirst().stream()
                .filter(node -> node.step.task() == task)
                .findFirst()
                .ifPresent(node -> lead(node, LIKELY));
    }

    /** The last event of each kind for each task that the fault names, the newest nearest. */
    private void whereTasksStand(int nearest) {
        for (int task : focus.tasks()) {
            Set<Event> told = EnumSet.copyOf(BOOKKEEPING);
            int distance = nearest;
            for (Node node : history.newestFirst()) {
                boolean isNews = false;
                for (Step.Emitted emitted : node.step.events()) {
                    isNews |= emitted.task() == task && told.add(emitted.event());
                }
                if (isNews) {
                    lead(node, distance);
                    distance += EACH_OLDER;
                }
            }
        }
    }

    private void lead(@Nullable Node node, int distance) {
        if (node != null && distance <= LIKELY) {
            likely.add(node);
        }
        slice.lead(node, distance);
    }

    private void isCertain(@Nullable Node node, int distance) {
        if (node != null) {
            certain.add(node);
            lead(node, distance);
        }
    }
}
