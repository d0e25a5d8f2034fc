package dev.dagsh.simulator.run;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Probe;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Watches one run from its first step, for what a {@link RunResult} says beyond the verdict: the tasks' counts, and who
 * last wrote the cell that a fault points at. Closing it detaches it from the model.
 */
public final class Witness implements Observer, AutoCloseable {
    private record Writer(long step, int actor, String name, int task, String remark) {}

    private final Model model;
    private final @Nullable Probe otherProbe;
    private final Events.Listener listener = this::on;
    private final @Nullable Writer[] writers;
    private final BitSet released = new BitSet();
    private final BitSet stagedEarly = new BitSet();
    private int completed;

    private long step;
    private int actor;
    private String stepName = "";
    private int task;
    private String remark = "";

    public Witness(Model model) {
        this.model = model;
        writers = new Writer[model.memory().layout().size()];
        otherProbe = model.memory().probe();
        Probe probe = new LastWriters();
        model.memory().setProbe(otherProbe == null ? probe : probe.and(otherProbe));
        model.events().listen(listener, Event.COMPLETED, Event.RELEASED, Event.GATED);
    }

    @Override
    public void beforeStep(int stepping, long number) {
        Actor current = model.actors().get(stepping);
        step = number;
        actor = stepping;
        stepName = current.nextStep();
        task = current.subject();
        remark = current.remark();
    }

    private void on(Event event, int about, int core, long block) {
        if (event == Event.COMPLETED) {
            completed++;
        } else if (event == Event.RELEASED) {
            released.set(about);
        } else if (!released.get(about)) {
            stagedEarly.set(about);
        }
    }

    /** The result of a run that has just ended so. */
    public RunResult result(Outcome outcome, @Nullable Long seed, @Nullable Double makespanUs) {
        Fault fault = outcome.fault();
        return new RunResult(
                outcome.status(),
                seed,
                step,
                makespanUs,
                model.taskNames().size(),
                completed,
                stagedEarly.cardinality(),
                fault == null ? null : report(fault));
    }

    private FaultReport report(Fault fault) {
        Phrase message = Account.of(model, fault).whole();
        Fault.Clue clue = fault.clue();
        if (clue != null) {
            message = Phrase.of(message, "\n", originOf(clue.address()));
        }
        int blamed = fault.kind() == FaultKind.DEADLOCK ? firstStuckActor() : actor;
        return new FaultReport(
                fault.kind(),
                message.toString(),
                model.actors().get(blamed).name(),
                step,
                FaultReport.Involved.in(message, model));
    }

    private Phrase originOf(int address) {
        Writer writer = writers[address];
        if (writer == null) {
            return Phrase.of("Nothing in this run wrote that cell: it is ", model.describeStart(), ".");
        }
        Phrase about = writer.task() < 0 ? Phrase.of() : Phrase.of(" ", model.mentionTask(writer.task()));
        Phrase when = Phrase.of(
                Phrase.step(writer.step()),
                ", in ",
                writer.name(),
                about,
                writer.remark().isEmpty() ? "" : " (" + writer.remark() + ")");
        return Phrase.of(model.mentionActor(writer.actor()), " last wrote that cell at ", when, ".");
    }

    private int firstStuckActor() {
        for (int number = 0; number < model.actors().size(); number++) {
            if (model.actors().get(number).role().mustLeave()
                    && !model.memory().sleep().hasLeft(number)) {
                return number;
            }
        }
        return actor;
    }

    @Override
    public void close() {
        model.memory().setProbe(otherProbe);
        model.events().forget(listener);
    }

    private final class LastWriters implements Probe {
        private @Nullable Writer current;

        @Override
        public void read(int address) {}

        @Override
        public void write(int address, long before, long after) {
            if (current == null || current.step() != step) {
                current = new Writer(step, actor, stepName, task, remark);
            }
            writers[address] = current;
        }
    }
}
