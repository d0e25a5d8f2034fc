package dev.dagsh.kernel.verify;

import dev.dagsh.kernel.decide.Piece;
import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.value.EvaluationException;
import dev.dagsh.runtime.input.Spelling;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whether a split computes what the whole kernel does.
 *
 * @param agrees null if a run could not finish
 */
public record Verification(@Nullable Boolean agrees, String detail) {
    private static final int SEEDS = 3;

    public static Verification of(Program program, List<Piece> pieces, SameBuffers same) {
        if (program.notRunnable() != null) {
            return new Verification(null, "not verified: " + program.notRunnable());
        }
        String unfinished = null;
        for (int seed = 1; seed <= SEEDS; seed++) {
            Interpreter whole = new Interpreter(new Noise(seed), same);
            Interpreter split = new Interpreter(new Noise(seed), same);
            try {
                whole.runWhole(program);
                split.runSplit(program, pieces);
            } catch (EvaluationException stuck) {
                // Another seed may still finish, and show a difference.
                unfinished = stuck.getMessage();
                continue;
            }
            Optional<String> difference =
                    whole.memory().differenceFrom(split.memory()).or(() -> difference(whole.events(), split.events()));
            if (difference.isPresent()) {
                return new Verification(false, "wrong value: " + difference.get());
            }
        }
        return unfinished == null
                ? new Verification(true, "whole and split agree on " + SEEDS + " seeds")
                : new Verification(null, "not verified: " + unfinished);
    }

    private static Optional<String> difference(List<Interpreter.Event> whole, List<Interpreter.Event> split) {
        for (int i = 0; i < Math.max(whole.size(), split.size()); i++) {
            if (i >= whole.size() || i >= split.size() || !whole.get(i).equals(split.get(i))) {
                return Optional.of("output " + (i + 1) + " is " + describe(whole, i) + " whole but "
                        + describe(split, i) + " split");
            }
        }
        return Optional.empty();
    }

    private static String describe(List<Interpreter.Event> events, int index) {
        if (index >= events.size()) {
            return "missing";
        }
        Interpreter.Event event = events.get(index);
        return event.channel() == Statement.Channel.ASSERT
                ? "a failed assert"
                : Spelling.of(event.channel()) + " " + event.values();
    }
}
