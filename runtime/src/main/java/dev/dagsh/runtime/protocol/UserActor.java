package dev.dagsh.runtime.protocol;

import static java.util.Objects.requireNonNull;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.FailedAssertion;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Sleep;
import dev.dagsh.runtime.protocol.Operation.Kind;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An actor whose steps are the operations of a user's code. A step does one operation, and runs the code on to the
 * next. The code's variables are out of reach, so a hash of its history stands for them in the memory.
 */
final class UserActor implements Actor {
    private static final long FINISHED = -1;

    private final String name;
    private final int number;
    private final Supplier<Coroutine> code;
    private final ProtocolModel.Parts parts;
    private final SharedCells cells;
    private final MemoryView view;
    private final Sleep sleep;
    private final Local history;

    // All of these follow from the history.
    private @Nullable Coroutine running;
    private Operation next = Operation.FINISH;
    private int cell;
    private int idleSteps;

    UserActor(String name, int number, Supplier<Coroutine> code, MemoryView view, ProtocolModel.Parts parts) {
        this.name = name;
        this.number = number;
        this.code = code;
        this.view = view;
        this.parts = parts;
        cells = parts.cells();
        sleep = parts.memory().sleep();
        history = parts.memory().layout().local(name + ".history", Long::toHexString);
    }

    /** Runs its code afresh, up to the first operation. */
    void start() {
        running = code.get();
        idleSteps = 0;
        resume(number);
    }

    long history() {
        return history.getLong();
    }

    MemoryView view() {
        return view;
    }

    @Override
    public void step() {
        parts.spinners().beforeStep(number);
        parts.beforeStep().run();
        switch (next.kind()) {
            case LOAD -> proceed(view.load(cell), false);
            case STORE -> {
                view.store(cell, next);
                proceed(0, true);
            }
            case FENCE -> {
                view.drain();
                proceed(0, false);
            }
            case UNTIL -> poll();
            case CAS, EXCHANGE, ADD, OR, AND -> update();
            case LOCK -> lock();
            case UNLOCK -> unlock();
            case FINISH -> finish();
            case ASSERT -> throw new Fault(FaultKind.ASSERTION, next.text());
        }
        parts.spinners().wakeIfAlone();
    }

    private void poll() {
        long value = view.load(cell);
        boolean accepted;
        try {
            accepted = requireNonNull(running).accepts(value);
        } catch (FailedAssertion failed) {
            throw failed.toFault(mention());
        }
        long question = Precedents.extend(history(), value);
        if (parts.precedents().sameAnswer(question, accepted, () -> next.placed("the test of " + name + "'s until"))) {
            proceed(value, false);
        } else {
            sleep.block();
        }
    }

    private void update() {
        view.drain();
        long old = cells.at(cell).load();
        boolean stores = next.kind() != Kind.CAS || old == next.expected();
        long value = switch (next.kind()) {
            case ADD -> old + next.value();
            case OR -> old | next.value();
            case AND -> old & next.value();
            default -> next.value();
        };
        if (Math.abs(value) > Protocol.MAX_VALUE) {
            throw new BadInputException(next.placed(name + " would make " + next.cell() + " " + value
                    + ", but a cell holds less than 2^53 either way"));
        }
        if (stores) {
            cells.commit(cell, value);
        }
        proceed(next.kind() == Kind.CAS ? (stores ? 1 : 0) : old, stores && value != old);
    }

    private void lock() {
        view.drain();
        if (cells.at(cell).isSet()) {
            sleep.block();
            return;
        }
        cells.holders.set(cell, number + 1L);
        cells.commit(cell, 1);
        proceed(0, true);
    }

    private void unlock() {
        view.drain();
        if (holder() != number + 1L) {
            Phrase holder = holder() == 0 ? Phrase.of("nobody") : mentionHolder();
            throw new Fault(
                    FaultKind.ASSERTION,
                    Phrase.of(mention(), " unlocks ", mentionCell(), next.where(), ", which ", holder, " has locked."));
        }
        cells.holders.set(cell, 0);
        cells.commit(cell, 0);
        proceed(0, true);
    }

    private long holder() {
        return cells.at(cell).peek() == 0 ? 0 : cells.holders.peek(cell);
    }

    /** Its operation is done, with that result. An end or a failure that comes next is part of the same step. */
    private void proceed(long result, boolean stored) {
        Operation done = next;
        int doneCell = cell;
        resume(result);
        idleSteps = stored ? 0 : idleSteps + 1;
        if (next.kind() == Kind.ASSERT) {
            boolean read = done.kind() == Kind.LOAD || done.kind() == Kind.UNTIL;
            boolean fromMemory = read && cells.at(doneCell).peek() == result;
            Fault.Clue clue = fromMemory
                    ? new Fault.Clue(
                            Phrase.of(mention(), " had just read"),
                            cells.at(doneCell).address())
                    : null;
            throw new Fault(
                    FaultKind.ASSERTION, next.text() + parts.unseenStores().get(), clue);
        } else if (next.kind() != Kind.FINISH) {
            parts.spinners().idled(number, name, idleSteps, next);
        } else {
            finish();
        }
    }

    /** It stays until its stores have reached memory, so that the run cannot end before. */
    private void finish() {
        if (view.pending().isEmpty()) {
            sleep.leave();
        } else {
            sleep.block();
        }
    }

    /** Called in a step of one of its buffers. */
    void wakeIfDrained() {
        // A search needs each step to use the same cells for the same values, so this looks first at the cells.
        if (view.pending().isEmpty() && next.kind() == Kind.FINISH) {
            sleep.setAwake(number, true);
        }
    }

    private void resume(long result) {
        history.set(Precedents.extend(history(), result));
        Operation known = parts.precedents().operationAfter(history());
        Operation asked;
        try {
            asked = requireNonNull(running).resume(result, known == null);
        } catch (FailedAssertion failed) {
            asked = Operation.failure(failed.sentence(name));
        }
        if (known == null) {
            parts.precedents().remember(history(), asked);
        } else if (!known.actsLike(asked)) {
            throw Precedents.otherOperation(name, known, asked);
        }
        next = known == null ? asked : known;
        if (next.kind() == Kind.FINISH && !cells.endDependsOnHistories()) {
            history.set(FINISHED); // However it got here, it is the same state to a search.
        }
        try {
            cell = next.kind().hasCell() ? cells.number(next.cell()) : -1;
        } catch (BadInputException unknown) {
            throw unknown.at(Objects.toString(next.place(), name));
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Role role() {
        return Role.USER;
    }

    @Override
    public String nextStep() {
        return next.stepName();
    }

    @Override
    public Phrase waitsFor() {
        if (next.kind() == Kind.LOCK) {
            Phrase holder = holder() == 0
                    ? Phrase.of("which is ", cells.at(cell).peek(), " and not 0")
                    : Phrase.of("which ", holder() == number + 1L ? "it" : mentionHolder(), " holds");
            return Phrase.of("the lock ", mentionCell(), next.where(), ", ", holder);
        } else if (next.kind() == Kind.UNTIL) {
            String test = next.text().isEmpty() ? "its test" : next.text();
            return Phrase.of(mentionCell(), ", which is ", cells.at(cell).peek(), ", to pass ", test, next.where());
        }
        return Phrase.of(
                next.kind() == Kind.FINISH
                        ? "its stores to reach memory"
                        : "a change to a cell that it polls" + next.where());
    }

    private Phrase mention() {
        return Phrase.actor(number, name);
    }

    private Phrase mentionCell() {
        return Phrase.cell(cells.at(cell).address(), next.cell());
    }

    private Phrase mentionHolder() {
        return Phrase.actor((int) holder() - 1, cells.holderName.show(holder()));
    }
}
