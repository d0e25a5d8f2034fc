package dev.dagsh.shell.js;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.FailedAssertion;
import dev.dagsh.runtime.protocol.CellNames;
import dev.dagsh.runtime.protocol.Code;
import dev.dagsh.runtime.protocol.Code.Answer;
import dev.dagsh.runtime.protocol.Code.Stop;
import dev.dagsh.shell.js.ScriptedCode.Suspension;
import dev.dagsh.shell.js.heap.Engine;
import dev.dagsh.shell.js.heap.Throws;
import dev.dagsh.shell.session.ScriptFailure;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToLongFunction;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;

/** A condition that is a JavaScript function. It must answer, or else be able to fail. */
final class ScriptedCondition implements Code.Condition {
    private static final int MOST_CALLS_KEPT = 1 << 20;

    enum Role {
        /** {@code always} */
        INVARIANT,
        /** {@code finally} */
        END,
        /** One of {@code sometimes}. */
        GOAL
    }

    /** What all of a protocol's conditions share. */
    record Context(Realm realm, ScriptedCode code, Value prepared, CellNames cells) {}

    private final Context context;
    private final Callbacks callbacks;
    private final Role role;
    private final String name;
    private final Value function;
    private final String text;
    private final boolean takesResults;
    private boolean hasAnswered;
    private boolean hasKeptSilent;
    private final AtomicInteger callsKept = new AtomicInteger();

    /**
     * The realm must be entered.
     *
     * @param condition what callbacks.js has made of it
     */
    ScriptedCondition(Context context, Role role, String name, Value condition) {
        this.context = context;
        this.role = role;
        this.name = name;
        callbacks = context.realm.callbacks();
        function = condition.getMember("code");
        text = condition.getMember("text").asString();
        takesResults = role == Role.END && condition.getMember("takesResults").asBoolean();
    }

    @Override
    public Answer ask(int outer, List<Stop> ends, IntToLongFunction cells) {
        return context.code.call(name, "without returning", outer, () -> {
            Int2LongMap read = new Int2LongOpenHashMap();
            String broken;
            try {
                Object[] answer = invoke(ends, cell -> read.computeIfAbsent(cell, cells));
                callbacks.born().forEach(birth -> callbacks.requireStarted(name, birth));
                broken = holds(answer) ? "" : name + " does not hold" + (text.isEmpty() ? "." : ": " + text);
            } catch (FailedAssertion failed) {
                broken = failed.sentence(name);
                if (role == Role.GOAL) {
                    throw new BadInputException(broken + " Return whether it holds instead");
                }
            }
            int after = context.code.heap().saveOuter();
            if (role != Role.END) {
                return new Answer(broken, after);
            }
            if (after != outer) {
                keep(outer, ends, read);
            }
            return new Answer(broken, outer);
        });
    }

    private Object[] invoke(List<Stop> ends, IntToLongFunction cells) {
        Object returned = null;
        if (takesResults) {
            List<Suspension> stops = ends.stream().map(Suspension.class::cast).toList();
            stops.forEach(stop -> context.code.heap().restore(Objects.requireNonNull(stop.locals)));
            returned = ProxyArray.fromArray(
                    stops.stream().map(Suspension::returned).toArray());
        }
        // JavaScript treats a foreign long as an object in some places, and never a double.
        Object reader =
                context.realm.function(cell -> (double) cells.applyAsLong(context.cells.number(cell[0].asString())));
        return callbacks.invoke(
                name, null, callbacks.glue.getMember("ask"), context.prepared, function, reader, returned);
    }

    private boolean holds(Object[] answer) {
        if (answer.length > 0 && !(Boolean) answer[0]) {
            return false;
        }
        if (answer.length == 0 && !hasKeptSilent && (role == Role.GOAL || !Throws.within(Engine.unwrap(function)))) {
            String unless = role == Role.GOAL ? "" : ", and has no assert that could fail";
            throw Callbacks.refusal(null, name, "returns nothing" + unless + "; return whether it holds");
        }
        hasAnswered |= answer.length > 0;
        hasKeptSilent |= answer.length == 0;
        if (hasAnswered && hasKeptSilent) {
            throw Callbacks.refusal(
                    null, name, "returns nothing for some values and true for others; always return whether it holds");
        }
        return true;
    }

    /**
     * A {@code finally} that writes to outer variables is gathering outcomes. No run may see what it has gathered, but
     * the script should: so the call is made again, on the script's own variables, once the runs are over.
     */
    private void keep(int outer, List<Stop> ends, Int2LongMap read) {
        if (callsKept.get() == MOST_CALLS_KEPT) {
            callbacks.warn("the script sees only what the first " + MOST_CALLS_KEPT + " calls of finally have written");
            return;
        }
        callsKept.incrementAndGet();
        context.code.afterwards(custody -> custody.within(context.code.heap(), outer, () -> again(ends, read)));
    }

    private void again(List<Stop> ends, Int2LongMap read) {
        try {
            callbacks.alone(() -> invoke(ends, read::get));
        } catch (FailedAssertion | BadInputException | ScriptFailure ignored) {
            // The verdict is that of the first call, which started clean.
        }
    }

    @Override
    public boolean keepsCount() {
        return callsKept.get() > 0;
    }

    /** Empty for a condition that the protocol does not have. */
    static Optional<Code.Condition> of(Context context, Role role, String name) {
        Value condition = context.prepared.getMember(name);
        return condition.isNull()
                ? Optional.empty()
                : Optional.of(new ScriptedCondition(context, role, name, condition));
    }
}
