package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.machine.Sleep;
import dev.dagsh.simulator.diagnose.explain.History.Node;
import dev.dagsh.simulator.run.replay.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where a {@link Slice} starts, and how far from the fault each such step counts. */
final class Leads {
    private static final int LIKELY = 4;
    private static final int POSSIBLE = 8;
    private static final int BACKGROUND = 14;
    private static final int MOST_RACES = 2;
    private static final int EACH_OLDER = 2;

    /** Events that say nothing of where a task stands. */
    private static final Set<Event> BOOKKEEPING = EnumSet.of(Event.WIRED, Event.REFERENCE_DROPPED);

    private final History history;
    private final Model model;
    private final Focus focus;
    private final Slice slice;
    private final List<Node> marked = new ArrayList<>();
    private final List<Node> certain = new ArrayList<>();
    private final Set<Node> likely = new HashSet<>();
    private final List<MissedWrite> races = new ArrayList<>();

    /** The model must stand where the run stopped. */
    Leads(History history, Model model, Focus focus, Slice slice) {
        this.history = history;
        this.model = model;
        this.focus = focus;
        this.slice = slice;
    }

    /** The steps that an experiment has singled out, which are shown however few are asked for. */
    List<Node> marked() {
        return marked;
    }

    /** The steps that any explanation has. */
    List<Node> certain() {
        return certain;
    }

    /** The steps that are worth telling even if they changed nothing. */
    Set<Node> likely() {
        return likely;
    }

    /** The races that any of the leads came from. */
    List<MissedWrite> races() {
        return races;
    }

    /** Whether in such a fault no step breaks a promise, but the run cannot end. */
    static boolean isStuck(FaultKind kind) {
        return kind == FaultKind.DEADLOCK || kind == FaultKind.LIVELOCK;
    }

    void fromExperiment(List<Long> steps) {
        steps.stream().map(history::numbered).filter(Objects::nonNull).forEach(marked::add);
        marked.forEach(node -> isCertain(node, LIKELY));
        if (marked.size() == 2) {
            aroundRace(marked.get(0), marked.get(1));
        } else {
            marked.forEach(this::lastRepeatOf);
        }
    }

    /** If the second step made a read of the first stale, that, and the steps on each side of the read. */
    private void aroundRace(Node first, Node second) {
        for (int address : first.cells()) {
            if (!first.changes(address) && second.changes(address) && !isGhost(address)) {
                races.add(new MissedWrite(MissedWrite.Kind.MISSED, first, second, address));
                Node before = first.previous();
                lead(before != null && before.step.hasEffect() ? before : null, LIKELY);
                Node after = first.next();
                // A store over the change is the lost update itself.
                isCertain(after != null && after.changes(address) ? after : null, LIKELY);
                lead(after, LIKELY);
            }
        }
    }

    /** A step that goes wrong may do no harm until it is taken again, on other values. */
    private void lastRepeatOf(Node first) {
        history.newestFirst().stream()
                .filter(node -> node.step.task() >= 0
                        && node.step.task() == first.step.task()
                        && node.step.name().equals(first.step.name()))
                .findFirst()
                .filter(last -> !last.equals(first))
                .ifPresent(last -> {
                    isCertain(last, 0);
                    whatItRead(last);
                });
    }

    void fromFault(FaultKind kind) {
        if (isStuck(kind)) {
            history.lastOfEachActor().forEach(this::fromStuckActor);
            history.nodes().stream()
                    .filter(node -> focus.isSubjectOf(node.step))
                    .forEach(this::looksTooSoon);
            focus.tasks().forEach(this::lastWordOn);
        } else {
            isCertain(history.last(), 0);
            whatItRead(history.last());
        }
        whereTasksStand(isStuck(kind) ? POSSIBLE : BACKGROUND);
    }

    /** Both sides of the first, and of a second that is no mere poll; and the step that acted on a stale read. */
    void fromRaces(List<MissedWrite> telling) {
        int taken = marked.size() / 2; // A turning point is the first.
        for (MissedWrite race : telling) {
            boolean isNew = !(certain.contains(race.node()) && certain.contains(race.write()));
            if (isNew && (taken == 0 || (taken < MOST_RACES && !race.node().isPoll))) {
                taken++;
                races.add(race);
                isCertain(race.node(), LIKELY);
                isCertain(race.write(), LIKELY);
                isCertain(
                        race.kind() == MissedWrite.Kind.OVERTAKEN ? race.node().next() : null, LIKELY);
            }
        }
    }

    /**
     * A protocol has no tasks to follow, but a lost wake-up is a load that came too soon and was never made again. Takes
     * the last such load of each of a user's actors.
     */
    void fromMissedChanges() {
        Map<Integer, MissedWrite> lastByActor = new TreeMap<>();
        for (MissedWrite each : MissedWrite.all(history, model.memory().layout(), true)) {
            int actor = each.node().step.actor();
            if (each.kind() == MissedWrite.Kind.MISSED
                    && model.actors().get(actor).role() == Actor.Role.USER) {
                lastByActor.put(actor, each);
            }
        }
        for (MissedWrite missed : lastByActor.values()) {
            isCertain(missed.node(), LIKELY);
            isCertain(missed.write(), LIKELY);
        }
        races.addAll(lastByActor.values());
    }

    /** Under weak memory, the last few loads of an old value, each with the store that it missed. */
    void fromStaleLoads() {
        history.newestFirst().stream()
                .filter(node -> !history.missedStores(node).isEmpty())
                .limit(MOST_RACES)
                .forEach(load -> {
                    isCertain(load, LIKELY);
                    history.missedStores(load).forEach(store -> isCertain(store, LIKELY));
                });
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
            if (!isGhost(address) && (node.touches(address) || looksNearby)) {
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
            if (isAwaited(last.step.actor())) {
                lead(last, LIKELY);
                whatItRead(last);
            }
        } else if (actor.role().mustLeave()) {
            // One that waits at a step of its own says more than one that found nothing to do in a whole pass.
            if (actor.nextStep().equals(last.step.name())) {
                lead(last, LIKELY);
                whatItRead(last);
            } else {
                lead(last, BACKGROUND);
            }
        }
    }

    private boolean isAwaited(int gone) {
        return model.actors().stream()
                .anyMatch(actor ->
                        actor.role().mustLeave() && actor.waitsFor().actors().contains(gone));
    }

    private void spinning(Node last) {
        Set<String> cycle = new HashSet<>();
        for (Node node = last; node != null && (node.equals(last) || !node.step.hasEffect()); node = node.previous()) {
            if (cycle.add(node.step.name())) {
                isCertain(node, 0);
                whatItRead(node);
            }
        }
    }

    /** The writes that the step found, and any that those overwrote unseen. */
    private void whatItRead(Node node) {
        for (int address : node.cells()) {
            Node source = history.source(node, address);
            if (source != null && node.reads(address) && !isGhost(address)) {
                lead(source, LIKELY);
                Node lost = source.reads(address) ? null : history.source(source, address);
                lead(lost != null && lost.step.actor() != source.step.actor() ? lost : null, LIKELY);
            }
        }
    }

    private boolean isGhost(int address) {
        return model.memory().layout().regionOf(address).kind() == Region.Kind.GHOST;
    }

    /** A look at a stuck task that came too soon for a change, after which the looker, or everybody, stayed away. */
    private void looksTooSoon(Node node) {
        for (int address : node.cells()) {
            Node look = history.lookBeforeUnseenChange(node, address);
            if (look != null && isLookAtFocus(look) && node.step.events().isEmpty()) {
                missed(look, node, address, LIKELY);
            }
            Node change = isLookAtFocus(node) ? history.missedChange(node, address) : null;
            if (change != null && !change.step.events().isEmpty() && focus.isSubjectOf(change.step)) {
                missed(node, change, address, BACKGROUND + POSSIBLE);
            }
        }
    }

    private boolean isLookAtFocus(Node node) {
        return !node.step.hasEffect() && focus.isSubjectOf(node.step);
    }

    private void missed(Node look, Node change, int address, int distance) {
        races.add(new MissedWrite(MissedWrite.Kind.MISSED, look, change, address));
        lead(look, distance);
        lead(change, distance);
    }

    /** The last step about a stuck task is often the one that gave it up. */
    private void lastWordOn(int task) {
        for (Node node : history.newestFirst()) {
            if (node.step.task() == task) {
                lead(node, node.step.hasEffect() ? POSSIBLE : BACKGROUND);
                for (int address : node.cells()) {
                    Node change = node.step.hasEffect() ? null : history.missedChange(node, address);
                    if (change != null) {
                        missed(node, change, address, LIKELY);
                    }
                }
                return;
            }
        }
    }

    /**
     * The last event of each kind for each task that the fault names, the newest nearest. Publishing does not fade with
     * age, as the task's consumers rest on it from then on.
     */
    private void whereTasksStand(int nearest) {
        for (int task : focus.tasks()) {
            Set<Event> told = EnumSet.copyOf(BOOKKEEPING);
            int distance = nearest;
            for (Node node : history.newestFirst()) {
                boolean isNews = false;
                boolean publishes = false;
                for (Step.Emitted emitted : node.step.events()) {
                    isNews |= emitted.task() == task && told.add(emitted.event());
                    publishes |= emitted.task() == task && emitted.event() == Event.PUBLISHED;
                }
                if (isNews) {
                    lead(node, publishes ? nearest : distance);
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
