package dev.dagsh.simulator.run.replay;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Alternatives;
import dev.dagsh.runtime.machine.Event;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Probe;
import dev.dagsh.simulator.run.Observer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Step} of each step that a model takes. Closing it detaches it from the model. */
final class StepRecorder implements Observer, Probe, Events.Listener, AutoCloseable {
    private record Store(int address, long value) {}

    private final Model model;
    private final Consumer<Step> listener;
    private final @Nullable Probe otherProbe;
    private final List<Step.Read> reads = new ArrayList<>();
    private final List<Step.Write> writes = new ArrayList<>();
    private final List<Step.Emitted> events = new ArrayList<>();
    private String name = "";
    private int task;
    private String remark = "";
    private long number;
    private boolean isUsers;
    /** The last step to make each store. Only a user's protocol has weak memory, so only its stores are kept. */
    private final Map<Store, Long> storedAt = new HashMap<>();

    private StepRecorder(Model model, Consumer<Step> listener) {
        this.model = model;
        this.listener = listener;
        otherProbe = model.memory().probe();
    }

    static StepRecorder attach(Model model, Consumer<Step> listener) {
        StepRecorder recorder = new StepRecorder(model, listener);
        model.memory().setProbe(recorder.otherProbe == null ? recorder : recorder.and(recorder.otherProbe));
        model.events().listen(recorder, Event.values());
        return recorder;
    }

    @Override
    public void beforeStep(int actor, long step) {
        Actor stepping = model.actors().get(actor);
        name = stepping.nextStep();
        task = stepping.subject();
        remark = stepping.remark();
        number = step;
        isUsers = stepping.role() == Actor.Role.USER;
        reads.clear();
        writes.clear();
        events.clear();
    }

    @Override
    public void read(int address) {
        reads.add(new Step.Read(address, model.memory().peek(address)));
    }

    @Override
    public void write(int address, long before, long after) {
        add(new Step.Write(address, before, after, false));
    }

    @Override
    public void readOlder(int address, long value, long missed) {
        long step = storedAt.getOrDefault(new Store(address, missed), 0L);
        reads.add(new Step.Read(address, value, new Step.Missed(missed, step)));
    }

    @Override
    public void writeOlder(int address, long value) {
        add(new Step.Write(address, model.memory().peek(address), value, true));
    }

    private void add(Step.Write write) {
        writes.add(write);
        if (isUsers) {
            storedAt.put(new Store(write.address(), write.after()), number);
        }
    }

    @Override
    public void on(Event event, int about, int other, long value) {
        events.add(new Step.Emitted(event, about, other, value));
    }

    @Override
    public void afterStep(int actor, long step) {
        Alternatives outcomes = model.memory().alternatives();
        listener.accept(new Step(
                step,
                actor,
                name,
                task,
                remark,
                outcomes.taken(),
                outcomes.count(),
                List.copyOf(reads),
                List.copyOf(writes),
                List.copyOf(events)));
    }

    @Override
    public void close() {
        model.memory().setProbe(otherProbe);
        model.events().forget(this);
    }
}
