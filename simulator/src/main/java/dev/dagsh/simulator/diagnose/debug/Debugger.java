package dev.dagsh.simulator.diagnose.debug;

import static dev.dagsh.simulator.diagnose.debug.Playhead.NOBODY;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.simulator.diagnose.debug.Stop.Reason;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.run.replay.ActorStates;
import dev.dagsh.simulator.run.replay.Names;
import dev.dagsh.simulator.run.replay.RecordedRun;
import dev.dagsh.simulator.run.replay.Schedule;
import dev.dagsh.simulator.run.replay.Step;
import dev.dagsh.simulator.run.replay.StepLine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Steps through one run. Left to itself it follows the run's known steps, and past those, or once a person has chosen
 * otherwise, goes round-robin among the actors that are not parked. A call that is refused changes nothing.
 */
public final class Debugger {
    private final Model model;
    private final Playhead timeline;
    private final ActorStates actorStates;
    private final ActorSet awake;
    private final ActorSet parked;
    private final List<Breakpoint> breakpoints = new ArrayList<>();
    private int breakpointsMade;
    /** The actor that a breakpoint has stopped here. It takes that step next, and does not stop again. */
    private int stoppedActor = NOBODY;

    /** Stands before the schedule's first step. */
    public Debugger(Scene scene, Schedule schedule) {
        model = scene.newModel();
        timeline = new Playhead(scene, model, schedule);
        actorStates = new ActorStates(model);
        awake = model.memory().sleep().awake();
        parked = new ActorSet(model.actors().size());
    }

    /** It stands where the debugger does. */
    public Model model() {
        return model;
    }

    /** The run as far as it has come. */
    public RecordedRun run() {
        return timeline.soFar();
    }

    public boolean isOver() {
        return timeline.isOver();
    }

    /** Takes that many steps, past any breakpoint. With an actor named, they are all its own, parked or not. */
    public Stop step(@Nullable String actor, int count) {
        return advance(only(actor), count, List.of());
    }

    /** Takes one step with that outcome. */
    public Stop stepWith(@Nullable String actor, int alternative) {
        int named = only(actor);
        int stepping = named == NOBODY ? next() : named;
        int from = timeline.position();
        if (stepping == NOBODY) {
            return stop(Reason.PARKED, null, from);
        }
        timeline.step(stepping, alternative);
        stoppedActor = NOBODY;
        return stop(isOver() ? Reason.ENDED : Reason.DONE, null, from);
    }

    /** Goes on to a breakpoint or the end. With an actor named, it alone steps, until it sleeps. */
    public Stop resume(@Nullable String actor) {
        return advance(only(actor), Integer.MAX_VALUE, breakpoints);
    }

    /** Goes back, at most to the start. */
    public Stop back(int count) {
        timeline.goTo(Math.max(0, timeline.position() - count));
        stoppedActor = NOBODY;
        return stop(Reason.DONE, null, timeline.position());
    }

    /** Goes to the last known step. */
    public void skipToEnd() {
        timeline.goTo(timeline.length());
    }

    public void setParked(List<String> actors, boolean park) {
        for (int actor : actors.stream().map(new Names(model)::actor).toList()) {
            if (park) {
                parked.add(actor);
            } else {
                parked.remove(actor);
            }
        }
    }

    public List<String> parked() {
        return names(parked);
    }

    /** The actors that can step, parked or not. */
    public List<String> awake() {
        return isOver() ? List.of() : names(awake);
    }

    public Breakpoint addBreakpoint(Breakpoint.Condition condition) {
        Breakpoint breakpoint = new Breakpoint(breakpointsMade + 1, condition, model);
        breakpointsMade++;
        breakpoints.add(breakpoint);
        return breakpoint;
    }

    public void removeBreakpoint(int number) {
        if (!breakpoints.removeIf(breakpoint -> breakpoint.number() == number)) {
            throw new BadInputException("there is no breakpoint " + number + "; break alone lists them");
        }
    }

    public List<Breakpoint> breakpoints() {
        return List.copyOf(breakpoints);
    }

    /** The actor that would step next, or -1 if none would. */
    public int next() {
        if (isOver()) {
            return NOBODY;
        }
        if (stoppedActor != NOBODY && !parked.contains(stoppedActor)) {
            return stoppedActor;
        }
        if (timeline.planned() != NOBODY && !parked.contains(timeline.planned())) {
            return timeline.planned();
        }
        ActorSet free = new ActorSet(model.actors().size());
        free.assign(awake, parked);
        return free.after(timeline.lastActor());
    }

    /** The actors, and then the model's own tables. */
    public List<Table> state() {
        List<Table> state = new ArrayList<>(List.of(actorStates.table()));
        state.addAll(model.describe());
        return state;
    }

    private int only(@Nullable String name) {
        int number = name == null ? NOBODY : new Names(model).actor(name);
        if (isOver()) {
            throw new BadInputException("the run is over; back goes into it again");
        }
        if (number != NOBODY && !awake.contains(number)) {
            Actor actor = model.actors().get(number);
            boolean left = model.memory().sleep().hasLeft(number);
            throw new BadInputException(
                    actor.name() + " cannot step: it " + (left ? "has left" : "waits for " + actor.waitsFor()));
        }
        return number;
    }

    private Stop advance(int only, int count, List<Breakpoint> heeded) {
        int from = timeline.position();
        while (!isOver() && timeline.position() - from < count) {
            int actor = only == NOBODY ? next() : only;
            if (Thread.interrupted()) {
                return stop(Reason.INTERRUPTED, null, from);
            }
            if (actor == NOBODY || !awake.contains(actor)) {
                return stop(actor == NOBODY ? Reason.PARKED : Reason.ASLEEP, null, from);
            }
            if (count == Integer.MAX_VALUE && timeline.isAtLimit() && timeline.planned() == NOBODY) {
                return giveUp(only == NOBODY && parked.isEmpty(), from);
            }
            Breakpoint hit = stepUnlessStopped(actor, heeded);
            if (hit != null && !isOver()) {
                return stop(Reason.BREAKPOINT, hit, from);
            }
        }
        return stop(isOver() ? Reason.ENDED : Reason.DONE, null, from);
    }

    private @Nullable Breakpoint stepUnlessStopped(int actor, List<Breakpoint> heeded) {
        Breakpoint before =
                first(heeded, each -> each.stopsBefore(actor, model.actors().get(actor)));
        if (before != null && actor != stoppedActor) {
            stoppedActor = actor;
            return before;
        }
        stoppedActor = NOBODY;
        Step step = timeline.step(actor, null);
        return first(heeded, each -> each.stopsAfter(step));
    }

    /** At the step limit. Spinning is a livelock only if nobody is being held back. */
    private Stop giveUp(boolean everyoneSteps, int from) {
        if (everyoneSteps) {
            timeline.endFairly();
        }
        return stop(everyoneSteps ? Reason.ENDED : Reason.PARKED, null, from);
    }

    private Stop stop(Reason reason, @Nullable Breakpoint breakpoint, int from) {
        List<StepLine> steps = timeline.recent().stream()
                .filter(step -> step.number() > from)
                .map(step -> StepLine.of(model, step))
                .toList();
        return new Stop(reason, breakpoint, timeline.position() - from, steps);
    }

    private static @Nullable Breakpoint first(List<Breakpoint> breakpoints, Predicate<Breakpoint> stops) {
        return breakpoints.stream().filter(stops).findFirst().orElse(null);
    }

    private List<String> names(ActorSet actors) {
        return IntStream.range(0, model.actors().size())
                .filter(actors::contains)
                .mapToObj(actor -> model.actors().get(actor).name())
                .toList();
    }
}
