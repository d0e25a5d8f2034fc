package dev.dagsh.benchmarks.engine;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Table;
import java.util.List;
import java.util.stream.Stream;

/** Actors whose steps do nothing but count down to the end of the run, so that only the engine's own work is left. */
final class EmptyModel implements Model {
    private final Memory memory = new Memory();
    private final Events events = new Events();
    private final List<Idler> actors;
    private final Memory.Snapshot initial;
    private final long expectedSteps;
    private final long steps;
    private long stepsLeft;

    /** Has the actors of that model, and gives strategies the same horizon. */
    EmptyModel(Model like, int awake, long steps) {
        this.steps = steps;
        expectedSteps = like.expectedSteps();
        actors = Stream.generate(Idler::new).limit(like.actors().size()).toList();
        memory.open(actors);
        for (int sleeper = awake; sleeper < actors.size(); sleeper++) {
            memory.sleep().enter(sleeper);
            memory.sleep().block();
        }
        initial = memory.snapshot();
    }

    @Override
    public Memory memory() {
        return memory;
    }

    @Override
    public Events events() {
        return events;
    }

    @Override
    public List<? extends Actor> actors() {
        return actors;
    }

    @Override
    public void reset(int start) {
        memory.restore(initial);
        stepsLeft = steps;
    }

    @Override
    public long expectedSteps() {
        return expectedSteps;
    }

    @Override
    public void judge() {}

    @Override
    public List<Table> describe() {
        return List.of();
    }

    private final class Idler implements Actor {
        @Override
        public void step() {
            if (--stepsLeft == 0) {
                memory.sleep().leave();
            }
        }

        /** No core has to leave, so the run is over as soon as one does. */
        @Override
        public Role role() {
            return Role.CORE;
        }

        @Override
        public String name() {
            return "idler";
        }

        @Override
        public String nextStep() {
            return "nothing";
        }

        @Override
        public Phrase waitsFor() {
            return Phrase.of("nothing");
        }
    }
}
