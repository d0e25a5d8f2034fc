package dev.dagsh.simulator.run.replay;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Sleep;
import dev.dagsh.runtime.machine.Table;
import java.util.ArrayList;
import java.util.List;

/** Says where each actor of a model stands. */
public final class ActorStates {
    private final Model model;
    private final List<String> firstSteps;

    /** The model must not have taken a step yet. */
    public ActorStates(Model model) {
        this.model = model;
        firstSteps = model.actors().stream().map(Actor::nextStep).toList();
    }

    /** Whether it is a core or the like, asleep with nothing in hand. */
    public boolean isIdle(int number) {
        Actor actor = model.actors().get(number);
        Sleep sleep = model.memory().sleep();
        return !actor.role().mustLeave()
                && !sleep.awake().contains(number)
                && (sleep.hasLeft(number) || actor.nextStep().equals(firstSteps.get(number)));
    }

    /** A row for each actor that is not idle. */
    public Table table() {
        Sleep sleep = model.memory().sleep();
        List<List<String>> rows = new ArrayList<>();
        for (int number = 0; number < firstSteps.size(); number++) {
            Actor actor = model.actors().get(number);
            if (isIdle(number)) {
                continue;
            }
            if (sleep.hasLeft(number)) {
                rows.add(List.of(actor.name(), "", "has left"));
            } else {
                String state = sleep.awake().contains(number) ? "can step" : "waits for " + actor.waitsFor();
                rows.add(List.of(actor.name(), model.describeNextStep(number), state));
            }
        }
        return new Table("actors", List.of("actor", "next step", "state"), rows);
    }
}
