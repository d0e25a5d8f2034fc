package dev.dagsh.simulator.diagnose.debug;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.Playback;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.replay.Schedule;
import dev.dagsh.simulator.run.replay.Step;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run, and a place in it. The steps ahead are remembered until another is taken in their place. It goes back by
 * running again from the start, so it serves any model.
 */
final class Playhead {
    static final int NOBODY = -1;
    private static final int STEPS_KEPT = 100;

    private final Scene scene;
    private final Model model;
    private final Schedule start;
    private final IntList choices = new IntArrayList();
    private final Deque<Step> recent = new ArrayDeque<>();
    /** Where the round-robin steps begin, in a run that ended with them; else -1. */
    private int fairFrom = -1;

    /** Whether those steps are being taken now. */
    private boolean endsFairly;

    private Playback playback;

    /** Stands before the schedule's first step. */
    Playhead(Scene scene, Model model, Schedule schedule) {
        this.scene = scene;
        this.model = model;
        start = schedule;
        playback = new Playback(model, scene.settings(), start, this::record);
        choices.addAll(schedule.choices());
        if (schedule.endsFairly()) {
            goTo(choices.size());
            endFairly();
            goTo(0);
        }
    }

    int position() {
        return (int) playback.steps();
    }

    /** How many steps are known, those ahead too. */
    int length() {
        return choices.size();
    }

    boolean isOver() {
        return playback.outcome() != null;
    }

    boolean isAtLimit() {
        return position() >= playback.stepLimit();
    }

    /** Who took the next step when the run was last here. */
    int planned() {
        return position() < length() ? Choice.actor(choices.getInt(position())) : NOBODY;
    }

    int lastActor() {
        return recent.isEmpty() ? NOBODY : recent.getLast().actor();
    }

    /** The last few steps, in order. */
    List<Step> recent() {
        return List.copyOf(recent);
    }

    /** With no alternative given, a planned step has the outcome that it had before, and any other its first. */
    Step step(int actor, @Nullable Integer alternative) {
        int from = position();
        int known = actor == planned() ? choices.getInt(from) : actor;
        int choice = alternative == null ? known : Choice.of(actor, alternative);
        try {
            playback.step(choice);
        } catch (BadInputException noSuchAlternative) {
            goTo(from);
            throw noSuchAlternative;
        }
        if (from == length() || choices.getInt(from) != choice) {
            choices.size(from);
            choices.add(choice);
            fairFrom = -1;
        }
        if (fairFrom >= 0 && position() == length()) {
            goTo(length());
        }
        return recent.getLast();
    }

    /** Ends the run round-robin, which tells a livelock from a run that is only long. */
    void endFairly() {
        int from = position();
        endsFairly = true;
        playback.endFairly();
        endsFairly = false;
        fairFrom = from;
    }

    void goTo(int position) {
        playback.close();
        recent.clear();
        playback = new Playback(model, scene.settings(), start, this::record);
        playback.follow(upTo(position));
    }

    /** The run as far as it has come. */
    RecordedRun soFar() {
        return new RecordedRun(scene, upTo(position()), playback.result());
    }

    private Schedule upTo(int position) {
        boolean fairly = fairFrom >= 0 && position == length();
        return start.with(choices.subList(0, fairly ? fairFrom : position), fairly);
    }

    private void record(Step step) {
        if (endsFairly && step.number() > choices.size()) {
            choices.add(step.choice());
        }
        recent.add(step);
        if (recent.size() > STEPS_KEPT) {
            recent.remove();
        }
    }
}
