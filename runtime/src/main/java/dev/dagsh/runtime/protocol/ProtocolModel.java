package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.protocol.StoreBuffer.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link Protocol} for the engine to step. Its actors are the user's, and after them the store buffers. */
public final class ProtocolModel implements Model {
    /**
     * What the actors of one model share.
     *
     * @param beforeStep throws the fault, if any, that the run has before its first step
     * @param unseenStores a line, each after a line break, for each actor that has buffered stores
     */
    record Parts(
            Memory memory,
            SharedCells cells,
            Learnt learnt,
            Coverage coverage,
            Runnable beforeStep,
            Supplier<String> unseenStores) {}

    private final Memory memory = new Memory();
    private final Events events = new Events();
    private final List<UserActor> users = new ArrayList<>();
    private final List<StoreBuffer> buffers = new ArrayList<>();
    private final List<Actor> actors = new ArrayList<>();
    private final Learnt learnt;
    private final SharedCells cells;
    private final Memory.Snapshot initial;
    private final long expectedSteps;
    private @Nullable Fault brokenFromTheStart;

    public ProtocolModel(Learnt learnt, MemoryModel model, long expectedSteps) {
        this.learnt = learnt;
        this.expectedSteps = expectedSteps;
        Coverage coverage = learnt.coverage(model);
        cells = new SharedCells(learnt, coverage, memory);
        Protocol.requireRoom(model, learnt.automata.size() * cells.size());
        Parts parts = new Parts(memory, cells, learnt, coverage, this::requireSoundStart, this::unseenStores);
        ViewMachine machine = model == MemoryModel.C11 ? new ViewMachine(parts) : null;
        for (int user = 0; user < learnt.automata.size(); user++) {
            MemoryView view = machine == null ? buffered(user, model, parts) : new C11View(user, parts, machine);
            users.add(new UserActor(user, view, parts));
        }
        actors.addAll(users);
        actors.addAll(buffers);
        memory.open(actors);
        cells.start();
        if (machine != null) {
            machine.start();
        }
        for (int buffer = users.size(); buffer < actors.size(); buffer++) {
            memory.sleep().setAwake(buffer, false);
        }
        checkFirstValues();
        initial = memory.snapshot();
    }

    private MemoryView buffered(int user, MemoryModel model, Parts parts) {
        return new BufferedView(learnt.protocol.actors().get(user), model, parts, (name, view) -> {
            int number = learnt.automata.size() + buffers.size();
            buffers.add(new StoreBuffer(
                    name, number, parts, view, () -> users.get(user).wakeIfDrained()));
            return buffers.get(buffers.size() - 1);
        });
    }

    private void checkFirstValues() {
        try {
            cells.check();
        } catch (Fault fault) {
            brokenFromTheStart =
                    new Fault(fault.kind(), Phrase.of(fault.what(), "\nThose are the cells' first values."));
        }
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
        return Collections.unmodifiableList(actors);
    }

    @Override
    public void reset(int start) {
        memory.restore(initial);
        users.forEach(UserActor::reset);
        learnt.protocol.code().reach(cells.outer());
    }

    private void requireSoundStart() {
        if (brokenFromTheStart != null) {
            throw brokenFromTheStart;
        }
    }

    @Override
    public long learntBytes() {
        return learnt.bytes();
    }

    @Override
    public long expectedSteps() {
        return expectedSteps;
    }

    @Override
    public void judge() {
        if (judgesEnds()) {
            cells.checkAtEnd(users.stream().map(user -> user.node().stop).toList());
        }
    }

    @Override
    public boolean judgesEnds() {
        return learnt.atEnd != null;
    }

    private String unseenStores() {
        StringBuilder lines = new StringBuilder();
        for (UserActor user : users) {
            List<String> stores = user.view().pending().stream()
                    .map(store -> store + store.operation().where())
                    .toList();
            if (!stores.isEmpty()) {
                lines.append("\nStill in the store buffer of " + user.name() + ": " + String.join(", ", stores) + ".");
            }
        }
        return lines.toString();
    }

    @Override
    public List<Table> describe() {
        List<List<String>> values = new ArrayList<>();
        for (int cell = 0; cell < cells.size(); cell++) {
            values.add(List.of(cells.name(cell), Long.toString(cells.at(cell).peek())));
        }
        List<List<String>> stores = new ArrayList<>();
        for (UserActor user : users) {
            for (Store store : user.view().pending()) {
                stores.add(List.of(user.name(), store + store.operation().where()));
            }
        }
        return List.of(
                new Table("cells", List.of("cell", "value"), values),
                new Table("buffered stores", List.of("actor", "store"), stores));
    }
}
