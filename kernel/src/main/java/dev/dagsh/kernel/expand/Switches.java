package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.value.Operation;
import dev.dagsh.kernel.value.Operator;
import dev.dagsh.kernel.value.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of one case of a kernel: those that {@code -D} gives, and the answers assumed for the others. */
public final class Switches {
    /** The top level hangs on a question that has no answer yet. Each of {@link #cases} has one. */
    public static final class Open extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient List<Switches> cases;

        private Open(List<Switches> cases) {
            super(null, null, false, false);
            this.cases = cases;
        }

        public List<Switches> cases() {
            return cases;
        }
    }

    /** A condition's value if it is known, and else the first question in it. */
    private record Truth(boolean holds, @Nullable Question open) {}

    private final Map<String, String> definitions;
    private final Set<String> used;
    private final Map<Question, Boolean> answers;

    /** @param definitions the text of the value of each name */
    public Switches(Map<String, String> definitions) {
        this(definitions, new HashSet<>(), Map.of());
    }

    private Switches(Map<String, String> definitions, Set<String> used, Map<Question, Boolean> answers) {
        this.definitions = definitions;
        this.used = used;
        this.answers = answers;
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
        return truth.open == null ? truth.holds : null;
    }

    /** What a condition that is not known hangs on. */
    String settingOf(Node condition) {
        return Objects.requireNonNull(evaluate(condition).open).subject();
    }

    /** The value of a condition. Throws {@link Open} if this case must be divided first. */
    boolean decide(Node condition) {
        Truth truth = evaluate(condition);
        if (truth.open != null) {
            throw new Open(List.of(assuming(truth.open, false), assuming(truth.open, true)));
        }
        return truth.holds;
    }

    /** The one thing that a meaning is. Throws {@link Open} likewise. */
    Meaning decide(Meaning meaning) {
        return meaning instanceof Meaning.Either either
                ? decide(decide(either.condition()) ? either.then() : either.otherwise())
                : meaning;
    }

    private Switches assuming(Question question, boolean holds) {
        Map<Question, Boolean> more = new LinkedHashMap<>(answers);
        more.put(question, holds);
        return new Switches(definitions, used, more);
    }

    private Truth evaluate(Node condition) {
        Value constant = Folding.constant(condition);
        if (constant != null) {
            return new Truth(constant instanceof Value.Items ? !constant.items().isEmpty() : constant.isTrue(), null);
        }
        if (condition instanceof Node.Apply apply && apply.operation().is(Operation.NOT)) {
            Truth inner = evaluate(apply.operands().get(0));
            return new Truth(!inner.holds, inner.open);
        }
        if (condition instanceof Node.Apply apply && apply.operation().is(Operation.SELECT)) {
            Truth test = evaluate(apply.operands().get(0));
            return test.open != null ? test : evaluate(apply.operands().get(test.holds ? 1 : 2));
        }
        if (condition instanceof Node.Apply apply && apply.operation().is(Operation.cast(Types.BOOL))) {
            return evaluate(apply.operands().get(0));
        }
        if (condition instanceof Node.Chain chain && Nodes.isLogical(chain)) {
            return logical(chain);
        }
        return answer(Question.of(condition));
    }

    /** One operand that settles it is enough, wherever it stands. */
    private Truth logical(Node.Chain chain) {
        boolean settling = chain.operators().get(0) == Operator.OR;
        Question open = null;
        for (Node operand : chain.operands()) {
            Truth truth = evaluate(operand);
            if (truth.open == null && truth.holds == settling) {
                return truth;
            }
            open = open == null ? truth.open : open;
        }
        return new Truth(!settling, open);
    }

    /** Earlier answers may imply this one: {@code mode == 1} rules out {@code mode == 2}. */
    private Truth answer(Question question) {
        String given = definition(question.text());
        Boolean stated = given == null ? answers.get(question) : truth(given);
        if (stated != null) {
            return new Truth(stated, null);
        }
        List<Question> earlier = answers.keySet().stream()
                .filter(other -> other.subject().equals(question.subject()))
                .toList();
        Set<Boolean> possible = Stream.concat(Stream.of(question), earlier.stream())
                .flatMap(Question::witnesses)
                .filter(value ->
                        earlier.stream().allMatch(other -> Objects.equals(answers.get(other), other.holdsFor(value))))
                .map(question::holdsFor)
                .collect(Collectors.toSet());
        return new Truth(possible.contains(true), possible.size() == 1 && !earlier.isEmpty() ? null : question);
    }
}
