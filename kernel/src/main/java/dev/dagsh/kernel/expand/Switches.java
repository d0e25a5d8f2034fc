package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Operator;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The settings of one case of a kernel: those that {@code -D} gives, and the answers assumed for the others. */
public final class Switches {
    /** An answer was assumed too late, since code before it was expanded for both answers. Expand the kernel again. */
    public static final class Stale extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Stale() {
            super(null, null, false, false);
        }
    }

    public static final int MOST_CASES = 64;

    /** A condition's value if it is known, and else the questions in it that are open. */
    private record Truth(boolean holds, List<Question> open) {
        static Truth of(boolean holds) {
            return new Truth(holds, List.of());
        }

        boolean isKnown() {
            return open.isEmpty();
        }
    }

    private final Map<String, String> definitions;
    private final Set<String> used;
    private final Map<Question, Boolean> answers;
    private final List<Switches> alternatives = new ArrayList<>();
    /** The settings that were met with no answer, where both would do. */
    private final Set<String> leftOpen = new HashSet<>();

    /** @param definitions the text of the value of each name */
    public Switches(Map<String, String> definitions) {
        this(definitions, ConcurrentHashMap.newKeySet(), Map.of());
    }

    private Switches(Map<String, String> definitions, Set<String> used, Map<Question, Boolean> answers) {
        this.definitions = definitions;
        this.used = used;
        this.answers = new LinkedHashMap<>(answers);
    }

    /** The same settings, for another kernel or case to add its own answers to. */
    public Switches copy() {
        return new Switches(definitions, used, answers);
    }

    /** For each answer that this case has assumed, the case that takes the other. */
    public List<Switches> alternatives() {
        return alternatives;
    }

    /** The conditions that this case assumes, in the order that they were met. */
    public Map<String, Boolean> assumptions() {
        Map<String, Boolean> assumptions = new LinkedHashMap<>();
        answers.forEach((question, holds) -> assumptions.put(question.text(), holds));
        return assumptions;
    }

    /** Whether any case of any kernel has read a definition. */
    public boolean hasUsed(String name) {
        return used.contains(name);
    }

    boolean hasDefinitions() {
        return !definitions.isEmpty();
    }

    @Nullable
    String definition(String name) {
        used.add(name);
        return definitions.get(name);
    }

    static @Nullable Boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "on" -> true;
            case "false", "off" -> false;
            default -> null;
        };
    }

    /** The value of a condition in this case, or null if it may be either. */
    @Nullable
    Boolean known(Node condition) {
        Truth truth = evaluate(condition);
        truth.open.forEach(question -> leftOpen.add(question.subject()));
        return truth.isKnown() ? truth.holds : null;
    }

    /** What a condition that is not known hangs on. */
    String settingOf(Node condition) {
        return evaluate(condition).open.get(0).subject();
    }

    /** The value of a condition. Each open question in it is taken to be false here, and true in an alternative. */
    boolean decide(Node condition) {
        Truth truth = evaluate(condition);
        for (; !truth.isKnown(); truth = evaluate(condition)) {
            Question question = truth.open.get(0);
            answers.put(question, true);
            alternatives.add(copy());
            answers.put(question, false);
            if (leftOpen.contains(question.subject()) || alternatives.size() >= MOST_CASES) {
                leftOpen.clear();
                throw new Stale();
            }
        }
        return truth.holds;
    }

    /** The one thing that a meaning is.  */
    Meaning decide(Meaning meaning) {
        return meaning instanceof Meaning.Either either
                ? decide(decide(either.condition()) ? either.then() : either.otherwise())
                : meaning;
    }

    private Truth evaluate(Node condition) {
        Value constant = Folding.constant(condition);
        if (constant != null) {
            return Truth.of(constant instanceof Value.Items ? !constant.items().isEmpty() : constant.isTrue());
        }
        if (condition instanceof Node.Apply apply && apply.operation().is(Operation.NOT)) {
            Truth inner = evaluate(apply.operands().get(0));
            return new Truth(!inner.holds, inner.open);
        }
        if (condition instanceof Node.Apply apply && apply.operation().is(Operation.SELECT)) {
            Truth test = evaluate(apply.operands().get(0));
            return !test.isKnown() ? test : evaluate(apply.operands().get(test.holds ? 1 : 2));
        }
        if (condition instanceof Node.Apply apply && apply.operation().is(Operation.cast(Types.BOOL))) {
            return evaluate(apply.operands().get(0));
        }
        if (condition instanceof Node.Chain chain && Nodes.isLogical(chain)) {
            return logical(chain);
        }
        if (condition instanceof Node.Chain chain
                && chain.operators().equals(List.of(Operator.UNEQUAL))
                && chain.operands().stream().noneMatch(Node.Literal.class::isInstance)) {
            // With no constant to reason from, this is the only way to see that it is the opposite of ==.
            Truth equal = evaluate(new Node.Chain(chain.operands(), List.of(Operator.EQUAL)));
            return new Truth(!equal.holds, equal.open);
        }
        return answer(Question.of(condition));
    }

    /** One operand that settles it is enough, wherever it stands. */
    private Truth logical(Node.Chain chain) {
        boolean settling = chain.operators().get(0) == Operator.OR;
        List<Question> open = new ArrayList<>();
        for (Node operand : chain.operands()) {
            Truth truth = evaluate(operand);
            if (truth.isKnown() && truth.holds == settling) {
                return truth;
            }
            open.addAll(truth.open);
        }
        return new Truth(!settling, open);
    }

    /** Earlier answers may imply this one: {@code mode == 1} rules out {@code mode == 2}. */
    private Truth answer(Question question) {
        String given = hasDefinitions() ? definition(question.text()) : null;
        Boolean stated = given == null ? answers.get(question) : truth(given);
        if (stated != null) {
            return Truth.of(stated);
        }
        Map<Question, Boolean> earlier = new HashMap<>(answers);
        earlier.keySet().removeIf(other -> !other.subject().equals(question.subject()));
        Set<Boolean> possible = earlier.isEmpty() ? Set.of() : question.possibleAnswers(earlier);
        return possible.size() == 1 ? Truth.of(possible.contains(true)) : new Truth(false, List.of(question));
    }
}
