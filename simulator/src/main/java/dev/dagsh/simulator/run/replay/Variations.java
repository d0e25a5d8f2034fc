package dev.dagsh.simulator.run.replay;

import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.Outcome;
import dev.dagsh.simulator.run.Scene;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one scene again and again with its steps in other orders, to see what becomes of a fault. */
public final class Variations {
    /** Enough for the actors that do not spin to go to sleep. */
    private static final int LAST_POLLS = 64;

    /**
     * A run that was tried.
     *
     * @param moves one for each step, the round-robin ones at the end too
     */
    public record Take(
            Schedule schedule,
            List<NamedStep> moves,
            @Nullable FaultKind fault) {

        /** How often a step is by another actor than the step before it. */
        public int switches() {
            int switches = 0;
            for (int i = 1; i < moves.size(); i++) {
                switches += moves.get(i).actor().equals(moves.get(i - 1).actor()) ? 0 : 1;
            }
            return switches;
        }

        /** The moves, less most of the spinning that a livelock ends in. */
        public List<NamedStep> movesThatMatter() {
            int end = moves.size();
            while (fault == FaultKind.LIVELOCK && end > 0 && !moves.get(end - 1).hasEffect()) {
                end--;
            }
            return moves.subList(0, Math.min(moves.size(), end + LAST_POLLS));
        }
    }

    private final Scene scene;
    private final Model model;
    private final ActorSet awake;
    private long stepsTaken;

    public Variations(Scene scene, Model model) {
        this.scene = scene;
        this.model = model;
        awake = model.memory().sleep().awake();
    }

    /** All the steps that have been tried. Searches stop by this count, not by a clock, so that their answers repeat. */
    public long stepsTaken() {
        return stepsTaken;
    }

    public Take exactly(Schedule schedule) {
        List<NamedStep> moves = new ArrayList<>();
        try (Playback playback = new Playback(model, scene.settings(), schedule, step -> moves.add(move(step)))) {
            playback.follow(schedule);
            return take(schedule, moves, playback.outcome());
        }
    }

    /**
     * A run that keeps to the moves as far as it can, and then goes on to its end.
     *
     * @param from gives the starting state
     * @param fairly whether to go on round-robin, in search of a livelock
     */
    public Take near(List<NamedStep> wanted, Schedule from, boolean fairly) {
        Guide guide = new Guide(model, wanted);
        List<NamedStep> moves = new ArrayList<>();
        IntList choices = new IntArrayList();
        try (Playback playback = new Playback(model, scene.settings(), from, step -> moves.add(move(step)))) {
            long limit = Math.max(playback.stepLimit(), wanted.size());
            while (playback.outcome() == null && playback.steps() < limit) {
                int actor = guide.pick(awake);
                if (fairly && !guide.hasMoveFor(actor)) {
                    break;
                }
                choices.add(playback.stepNear(guide.choiceFor(actor)));
                guide.took(actor, moves.get(moves.size() - 1));
            }
            boolean goesOn = fairly && playback.outcome() == null;
            if (goesOn) {
                playback.endFairly();
            }
            return take(from.with(choices, goesOn), moves, playback.outcome());
        }
    }

    private Take take(Schedule schedule, List<NamedStep> moves, @Nullable Outcome outcome) {
        stepsTaken += moves.size();
        return new Take(schedule, moves, outcome == null ? null : outcome.faultKind());
    }

    private NamedStep move(Step step) {
        int task = step.about();
        return new NamedStep(
                model.actors().get(step.actor()).name(),
                step.name(),
                task < 0 ? "" : scene.taskName(model, task),
                step.alternative(),
                step.hasEffect(),
                !awake.contains(step.actor()));
    }
}
