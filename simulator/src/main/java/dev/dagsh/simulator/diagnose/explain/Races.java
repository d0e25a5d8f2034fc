package dev.dagsh.simulator.diagnose.explain;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.simulator.run.replay.Playback;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.replay.Step;
import it.unimi.dsi.fastutil.ints.Int2IntArrayMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntRBTreeSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A run's races: pairs of steps by different threads on one cell, one of them a write, that nothing else orders. Steps
 * are ordered by their actor, by the cells of all actors, cores too, and by waking an actor.
 */
final class Races {
    /**
     * By the steps' places in the run, from 0.
     *
     * @param isMiss whether, under weak memory, the second did not see the store of the first, which it could have
     */
    record Pair(int first, int second, boolean isMiss) {}

    /** The last change of a cell, and each actor's last look at it since. */
    private static final class Accesses {
        int change = NONE;
        final Int2IntMap looks = new Int2IntArrayMap();
    }

    private static final int NONE = -1;

    private final Model model;
    private final List<Step> steps = new ArrayList<>();
    /** For each step and actor, that actor's last step that is ordered before it, or is it. */
    private final List<int[]> clocks = new ArrayList<>();

    private final List<Pair> pairs = new ArrayList<>();

    private final Map<Integer, Accesses> byCell = new HashMap<>();
    private final int[] lastStep;
    private final int[] waker;
    private final BitSet asleep = new BitSet();

    /** Takes the run's choices again on a model of its scene. */
    Races(RecordedRun run, Model model) {
        this.model = model;
        lastStep = noSteps();
        waker = noSteps();
        try (Playback playback = new Playback(model, run.scene().settings(), run.schedule(), this::add)) {
            noteSleepers(NONE);
            run.schedule().choices().forEach(playback::step);
        }
    }

    /** In the order of their second steps. */
    List<Pair> pairs() {
        return pairs;
    }

    /** The choices up to the race and through it, as the run took it or else the other way. */
    IntList through(Pair race, boolean swapped) {
        Step first = steps.get(race.first);
        Step second = steps.get(race.second);
        IntList choices = new IntArrayList();
        for (int place = 0; place < race.second; place++) {
            if (race.isMiss || !precedes(race.first, place)) {
                choices.add(steps.get(place).choice());
            }
        }
        if (race.isMiss) {
            // A step's first alternative is that of sequential consistency.
            choices.add(swapped ? Choice.of(second.actor(), 0) : second.choice());
        } else {
            choices.add((swapped ? second : first).choice());
            choices.add((swapped ? first : second).choice());
        }
        return choices;
    }

    private void add(Step step) {
        int place = steps.size();
        missedBy(step).filter(store -> store != NONE).forEach(store -> pairs.add(new Pair(store, place, true)));
        IntSet rivals = rivalsOf(step, place);
        IntSet before = new IntArraySet(rivals);
        before.add(lastStep[step.actor()]);
        before.add(waker[step.actor()]);
        before.remove(NONE);
        int[] clock = noSteps();
        for (int earlier : before) {
            int[] theirs = clocks.get(earlier);
            Arrays.setAll(clock, actor -> Math.max(clock[actor], theirs[actor]));
        }
        clock[step.actor()] = place;
        steps.add(step);
        clocks.add(clock);
        for (int rival : rivals) {
            boolean isOrdered = rival == lastStep[step.actor()]
                    || rival == waker[step.actor()]
                    || before.intStream().anyMatch(other -> other != rival && precedes(rival, other));
            if (!isOrdered && isByThread(steps.get(rival)) && isByThread(step)) {
                pairs.add(new Pair(rival, place, false));
            }
        }
        lastStep[step.actor()] = place;
        noteSleepers(place);
    }

    private IntStream missedBy(Step step) {
        return IntStream.concat(
                step.reads().stream()
                        .map(Step.Read::missed)
                        .filter(Objects::nonNull)
                        .mapToInt(missed -> (int) missed.step() - 1),
                step.writes().stream()
                        .filter(Step.Write::isOlder)
                        .map(write -> byCell.get(write.address()))
                        .filter(Objects::nonNull)
                        .mapToInt(cell -> cell.change));
    }

    /** The latest steps whose order with this one matters to a cell. A store that changes nothing counts as a look. */
    private IntSet rivalsOf(Step step, int place) {
        IntSet rivals = new IntRBTreeSet();
        IntStream touched = IntStream.concat(
                step.reads().stream().mapToInt(Step.Read::address),
                step.writes().stream().mapToInt(Step.Write::address));
        touched.distinct().filter(this::isShared).forEach(address -> {
            Accesses cell = byCell.computeIfAbsent(address, unused -> new Accesses());
            rivals.add(cell.change);
            if (step.writes().stream().anyMatch(write -> write.address() == address && write.changes())) {
                rivals.addAll(cell.looks.values());
                cell.looks.clear();
                cell.change = place;
            } else {
                cell.looks.put(step.actor(), place);
            }
        });
        rivals.remove(NONE);
        return rivals;
    }

    private void noteSleepers(int place) {
        ActorSet awake = model.memory().sleep().awake();
        for (int actor = 0; actor < waker.length; actor++) {
            if (asleep.get(actor) && awake.contains(actor)) {
                waker[actor] = place;
            }
            asleep.set(actor, !awake.contains(actor));
        }
    }

    private boolean precedes(int earlier, int later) {
        return clocks.get(later)[steps.get(earlier).actor()] >= earlier;
    }

    private boolean isShared(int address) {
        return model.memory().layout().regionOf(address).kind() != Region.Kind.GHOST;
    }

    /** That a kernel ended sooner or later is no race of a protocol. */
    private boolean isByThread(Step step) {
        Actor.Role role = model.actors().get(step.actor()).role();
        return role != Actor.Role.CORE && role != Actor.Role.EVENT;
    }

    private int[] noSteps() {
        int[] places = new int[model.actors().size()];
        Arrays.fill(places, NONE);
        return places;
    }
}
