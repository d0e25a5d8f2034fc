package dev.dagsh.shell.js;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.FailedAssertion;
import dev.dagsh.runtime.machine.Place;
import dev.dagsh.runtime.protocol.CellNames;
import dev.dagsh.runtime.protocol.Code;
import dev.dagsh.runtime.protocol.Operation;
import dev.dagsh.runtime.protocol.Operation.Kind;
import dev.dagsh.runtime.protocol.Order;
import dev.dagsh.shell.js.heap.Births.Birth;
import dev.dagsh.shell.js.heap.Custody;
import dev.dagsh.shell.js.heap.Engine;
import dev.dagsh.shell.js.heap.Heap;
import dev.dagsh.shell.js.heap.Locals;
import dev.dagsh.shell.session.ScriptFailure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * A protocol's generators, from one state of their script. A generator cannot be copied, but all that it holds can be
 * saved and put back; so each actor is run on from any stop that it has ever come to.
 */
final class ScriptedCode implements Code, Callbacks.Visitor {
    private static final Kind[] KINDS = Kind.values();
    private static final Order[] ORDERS = Order.values();
    private static final int BYTES_PER_TURN = 160;

    /** The parts of what callbacks.js gives for an operation. */
    private enum Part {
        KIND,
        CELL,
        VALUE,
        EXPECTED,
        ORDER,
        FAILURE_ORDER,
        FILE,
        LINE,
        TEST,
        GENERATOR;

        Object of(Object[] parts) {
            return parts[ordinal()];
        }

        long number(Object[] parts) {
            return ((Number) of(parts)).longValue();
        }
    }

    /** An actor at an operation, at its end, or at a failed assertion. */
    static final class Suspension implements Stop {
        /** Null after a failure. */
        final @Nullable Locals locals;

        private final int actor;
        private final Operation next;
        /** Those of its operation; or at its end, the kind and what it has returned. */
        private final Object[] parts;
        /** The generators that it holds and has yet to run. */
        private final List<Birth> unstarted;

        private Suspension(int actor, Operation next, Object[] parts, @Nullable Locals locals, List<Birth> unstarted) {
            this.actor = actor;
            this.next = next;
            this.parts = parts;
            this.locals = locals;
            this.unstarted = unstarted;
        }

        Object returned() {
            return parts[1];
        }

        @Override
        public Operation next() {
            return next;
        }

        @Override
        public boolean resembles(Stop other) {
            Locals others = ((Suspension) other).locals;
            return (locals == null || others == null) ? equals(other) : locals.resembles(others);
        }
    }

    private final Callbacks callbacks;
    private final Value prepared;
    private final List<String> names;
    private final CellNames cells;
    private final boolean keepsResults;
    private final Map<Object, Suspension> stops = new HashMap<>();
    private final Map<List<Object>, Turn> turns = new HashMap<>();
    private final List<Consumer<Custody>> afterwards = new ArrayList<>();
    private final Value start;
    private final Value resume;
    private volatile @Nullable Heap heap;
    private volatile int reached;
    private final AtomicLong bytes = new AtomicLong();

    /**
     * The realm must be entered.
     *
     * @param keepsResults whether anything looks at what actors return
     */
    ScriptedCode(Callbacks callbacks, Value prepared, List<String> names, CellNames cells, boolean keepsResults) {
        this.callbacks = callbacks;
        this.prepared = prepared;
        this.names = names;
        this.cells = cells;
        this.keepsResults = keepsResults;
        start = callbacks.glue.getMember("start");
        resume = callbacks.glue.getMember("resume");
    }

    @Override
    public Heap heap() {
        Heap known = heap;
        if (known == null) {
            known = callbacks.heap();
            heap = known;
        }
        return known;
    }

    /** Does work in that outer state. See {@link Callbacks#call}. */
    <T> T call(String who, String slowly, int outer, Supplier<T> work) {
        return callbacks.call(this, who, slowly, () -> {
            heap().enter(Engine.unwrap(prepared), outer);
            return work.get();
        });
    }

    @Override
    public Turn start(int actor, int outer) {
        return turn(List.of(actor, outer), actor, outer, null, () -> {
            return callbacks.invoke(names.get(actor), null, start, prepared, actor);
        });
    }

    @Override
    public Turn resume(Stop stop, int outer, long result) {
        Suspension from = (Suspension) stop;
        return turn(List.of(stop, outer, result), from.actor, outer, from, () -> {
            heap().restore(Objects.requireNonNull(from.locals));
            // JavaScript treats a foreign long as an object in some places, and never an int or a double.
            Object number = result == (int) result ? (Object) (int) result : (Object) (double) result;
            return callbacks.invoke(
                    names.get(from.actor),
                    from.next.place(),
                    resume,
                    Part.GENERATOR.of(from.parts),
                    Part.KIND.of(from.parts),
                    number,
                    Part.TEST.of(from.parts));
        });
    }

    @Override
    public @Nullable Turn tryToStart(int actor, int outer) {
        return attempt(() -> start(actor, outer));
    }

    @Override
    public @Nullable Turn tryToResume(Stop from, int outer, long result) {
        return attempt(() -> resume(from, outer, result));
    }

    private @Nullable Turn attempt(Supplier<Turn> turn) {
        try {
            return callbacks.alone(() -> callbacks.quietly(turn));
        } catch (ScriptFailure | BadInputException thrown) {
            return null;
        }
    }

    /** Each turn is taken once, so that it always gives the same objects. */
    private Turn turn(List<Object> key, int actor, int outer, @Nullable Suspension from, Supplier<Object[]> code) {
        return call(names.get(actor), "without a yield", outer, () -> {
            Turn turn = turns.get(key);
            if (turn == null) {
                turn = take(actor, from, code);
                turns.put(key, turn);
                bytes.addAndGet(BYTES_PER_TURN);
            }
            return turn;
        });
    }

    private Turn take(int actor, @Nullable Suspension from, Supplier<Object[]> code) {
        Object[] given;
        try {
            given = code.get();
        } catch (FailedAssertion failed) {
            Operation failure = Operation.failure(failed.sentence(names.get(actor)));
            Suspension stop = stops.computeIfAbsent(
                    failure.text(), unused -> new Suspension(actor, failure, new Object[0], null, List.of()));
            return new Turn(stop, heap().saveOuter(), true);
        }
        boolean passed = given.length > 0;
        Object[] parts = passed ? given : Objects.requireNonNull(from).parts;
        boolean finished = KINDS[(int) Part.KIND.number(parts)] == Kind.FINISH;
        List<Object> roots =
                new ArrayList<>(Arrays.asList(parts).subList(0, (finished && !keepsResults) ? 1 : parts.length));
        roots.add(actor);
        Locals locals = heap().save(from == null ? null : from.locals, roots);
        List<Birth> unstarted = unstarted(actor, from, finished ? null : locals);
        Suspension stop = stops.get(locals);
        if (stop == null) {
            stop = new Suspension(
                    actor, finished ? Operation.FINISH : operation(actor, parts), parts, locals, unstarted);
            stops.put(locals, stop);
            bytes.addAndGet(locals.bytes());
        }
        return new Turn(stop, heap().outer(), passed);
    }

    /** Refuses those that the actor no longer holds. */
    private List<Birth> unstarted(int actor, @Nullable Suspension from, @Nullable Locals locals) {
        List<Birth> waiting = new ArrayList<>(from == null ? List.of() : from.unstarted);
        waiting.addAll(callbacks.born());
        waiting.removeIf(Birth::hasStarted);
        for (Birth birth : waiting) {
            if (locals == null || !locals.holds(birth.generator())) {
                callbacks.requireStarted(names.get(actor), birth);
            }
        }
        return List.copyOf(waiting);
    }

    private Operation operation(int actor, Object[] parts) {
        Kind kind = KINDS[(int) Part.KIND.number(parts)];
        String name = (String) Part.CELL.of(parts);
        Place place = callbacks.place((String) Part.FILE.of(parts), (int) Part.LINE.number(parts));
        int cell;
        try {
            cell = kind.hasCell() ? cells.number(name) : Operation.NO_CELL;
        } catch (BadInputException unknown) {
            throw unknown.at(Objects.toString(place, names.get(actor)));
        }
        return new Operation(
                kind,
                cell,
                name,
                Part.VALUE.number(parts),
                Part.EXPECTED.number(parts),
                order(Part.ORDER.number(parts)),
                order(Part.FAILURE_ORDER.number(parts)),
                kind == Kind.UNTIL ? callbacks.quoted(Part.TEST.of(parts)) : "",
                place);
    }

    private static @Nullable Order order(long number) {
        return number < 0 ? null : ORDERS[(int) number];
    }

    @Override
    public String difference(int outer, int other) {
        List<String> variables = callbacks.alone(() -> heap().difference(outer, other));
        return variables.isEmpty() ? written() : Callbacks.inWords(variables);
    }

    @Override
    public String written() {
        return Callbacks.inWords(callbacks.alone(() -> heap().written()));
    }

    @Override
    public void reach(int outer) {
        if (reached != outer) {
            reached = outer;
        }
        callbacks.visitedBy(this);
    }

    /** Has that done on the script's own variables, when it goes on. */
    void afterwards(Consumer<Custody> effect) {
        afterwards.add(effect);
    }

    @Override
    public void leaveBehind(Custody custody, boolean lastRun) {
        afterwards.forEach(effect -> effect.accept(custody));
        afterwards.clear();
        if (lastRun) {
            custody.show(heap(), reached);
        }
    }

    @Override
    public long bytes() {
        Heap known = heap;
        return bytes.get() + (known == null ? 0 : known.bytes());
    }

    @Override
    public void warn(String message) {
        callbacks.warn(message);
    }
}
