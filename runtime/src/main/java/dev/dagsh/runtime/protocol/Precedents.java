package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.input.BadInputException;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a protocol's code did in earlier runs, by the <i>history</i> that led there: a hash of all that it had been
 * told. Seeds, replays and the search all take it that equal histories go on alike, so code that does not is refused.
 * All the models of one protocol share this, on one thread.
 */
public final class Precedents {
    /** A long sweep starts over at this many, and so still compares each run with many others. */
    private static final int MOST = 1 << 18;

    private static final String RULE = "; keep all that actors share, or that outlasts a run, in cells";

    private final Long2ObjectMap<Operation> operations = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectMap<Boolean> answers = new Long2ObjectOpenHashMap<>();

    /** The history that follows, once the code is told one more value. */
    static long extend(long history, long value) {
        return HashCommon.murmurHash3(HashCommon.murmurHash3(history) + value + 0x9E3779B97F4A7C15L);
    }

    @Nullable
    Operation operationAfter(long history) {
        return operations.get(history);
    }

    void remember(long history, Operation operation) {
        if (operations.size() == MOST) {
            operations.clear();
        }
        operations.put(history, operation);
    }

    static BadInputException otherOperation(String actor, Operation before, Operation now) {
        return new BadInputException(
                before.placed(actor + " is not deterministic: after the same results it came once to " + before.inFull()
                        + ", and once to " + now.inFull() + RULE));
    }

    /** Returns the answer, or refuses one that differs from the last that was given to this question. */
    boolean sameAnswer(long question, boolean answer, Supplier<String> asked) {
        if (answers.size() == MOST) {
            answers.clear();
        }
        Boolean before = answers.put(question, (Boolean) answer);
        if (before != null && before != answer) {
            throw new BadInputException(
                    asked.get() + " is not deterministic: it gave two answers for the same values" + RULE);
        }
        return answer;
    }
}
