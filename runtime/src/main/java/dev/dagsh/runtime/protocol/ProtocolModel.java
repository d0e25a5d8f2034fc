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
            Precedents precedents,
            Spinners spinners,
            Runnable beforeStep,
            Supplier<String> unseenStores) {}

    private final Memory memory = new Memory();
    private final Events events = new Events();
    private final Spinners spinners = new Spinners(memory.sleep());
    private final List<UserActor> users = new ArrayList<>();
    private final List<StoreBuffer> buffers = new ArrayList<>();
    private final List<Actor> actors = new ArrayList<>();
    private final SharedCells cells;
    private final Memory.Snapshot initial;
    private final long expectedSteps;
    private @Nullable Fault brokenFromTheStart;

    /** It runs none of the user's code until it is {@link #reset}. */
    public ProtocolModel(Protocol protocol, Precedents precedents, long expectedSteps) {
        this.expectedSteps = expectedSteps;
        cells = new SharedCells(protocol, precedents, memory.layout());
        Parts parts = new Parts(memory, cells, precedents, spinners, this::requireSoundStart, this::unseenStores);
        protocol.actors().forEach((name, code) -> {
            int owner = users.size();
            MemoryView view = new MemoryView(name, protocol.memoryModel(), cells, buffer -> {
                int number = protocol.actors().size() + buffers.size();
                buffers.add(new StoreBuffer(
                        buffer, number, parts, () -> users.get(owner).wakeIfDrained()));
                return buffers.get(buffers.size() - 1);
            });
            users.add(new UserActor(name, owner, code, view, parts));
        });
        actors.addAll(users);
        actors.addAll(buffers);
        memory.open(actors);
        protocol.cells()
                .forEach((name, value) ->
                        memory.poke(cells.at(cells.number(name)).address(), value));
        buffers.forEach(StoreBuffer::start);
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
        return Collections.unmodifiableList(actors);
    }

    @Override
    public void reset(int start) {
        memory.restore(initial);
        spinners.start();
        buffers.forEach(StoreBuffer::start);
        users.forEach(UserActor::start);
        brokenFromTheStart = null;
        try {
            cells.checkAlways();
        } catch (Fault fault) {
            brokenFromTheStart =
                    new Fault(fault.kind(), Phrase.of(fault.what(), "\nThose are the cells' first values."));
        }
    }

    private void requireSoundStart() {
        if (brokenFromTheStart != null) {
            throw brokenFromTheStart;
        }
    }

    @Override
    public boolean canSnapshot() {
        return false;
    }

    @Override
    public long expectedSteps() {
        return expectedSteps;
    }

    @Override
    public void judge() {
        long histories = 0;
        for (UserActor user : users) {
            histories = Precedents.extend(histories, user.history());
        }
        cells.checkAtEnd(histories);
    }

    @Override
    public boolean judgesEnds() {
        return cells.hasCheckAtEnd();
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
