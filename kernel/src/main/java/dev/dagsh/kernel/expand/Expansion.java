package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.imports.Modules;
import dev.dagsh.kernel.ir.ArrayType;
import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.Reach;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.Stmt;
import dev.dagsh.kernel.syntax.UnsupportedException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The state of one kernel's expansion: what has been emitted, what is being inlined, and what that has cost. */
public final class Expansion {
    /** How far calls are inlined. Those inside containers are most of a large kernel, and seldom decide anything. */
    public enum Depth {
        TOP_LEVEL,
        EVERYWHERE
    }

    /** Statements that were set aside, and the result of making them. */
    record Block<T>(List<Statement> statements, T result) {}

    /** These may name a component of a vector as well as a member of a struct. */
    private static final Pattern AMBIGUOUS_MEMBER = Pattern.compile(".*\\.[rgbastpq](\\.grad)?");

    private final Definition kernel;
    private final Switches switches;
    private final Depth depth;
    private final Budget budget = new Budget();
    private final OuterNames outerNames;
    private final Members members = new Members(this);
    private final Definitions definitions;
    private final ValueTypes valueTypes = new ValueTypes();
    private final Set<Definition> inlining = new HashSet<>();
    private final Set<Root> arrays = new LinkedHashSet<>();
    private final Set<Root> indexVariables = new HashSet<>();
    private final List<Node.Unseen> unseen = new ArrayList<>();
    private List<Statement> block = new ArrayList<>();
    private @Nullable Span concurrent;
    private @Nullable String notRunnable;
    private @Nullable UnsupportedException unknownLength;
    private int randomSites;

    private Expansion(Definition kernel, Modules modules, Switches switches, Depth depth) {
        this.kernel = kernel;
        this.switches = switches;
        this.depth = depth;
        this.outerNames = new OuterNames(this, modules);
        this.definitions = new Definitions(switches, Frame.outer(this, kernel.scope()));
    }

    /**
     * Expands a kernel. Throws an {@link UnsupportedException} if its top level is not understood, and a {@link
     * Switches.Stale} if it must be expanded again.
     */
    public static Program expand(Definition kernel, Modules modules, Switches switches, Depth depth) {
        return new Expansion(kernel, modules, switches, depth).program();
    }

    private Program program() {
        Frame frame = Frame.kernel(this, kernel);
        List<String> signature = new ArrayList<>();
        for (Stmt.Parameter parameter : kernel.written().parameters()) {
            signature.add(bind(parameter, signature.size(), frame));
        }
        Statements.sequence(kernel.written().body(), frame);
        if (unknownLength != null
                && block.stream().anyMatch(each -> each.isContainer() || each instanceof Statement.Region)) {
            throw unknownLength;
        }
        for (Root array : arrays) {
            Root parent = array.parent();
            if (parent != null
                    && arrays.contains(parent)
                    && !AMBIGUOUS_MEMBER.matcher(array.name()).matches()) {
                parent.markAsStruct();
            }
        }
        return new Program(signature.toString(), List.copyOf(arrays), block, unseen, concurrent, notRunnable);
    }

    /** Binds a parameter of the kernel, and returns its type as it stands in a cache key. */
    private String bind(Stmt.Parameter parameter, int position, Frame frame) {
        String name = parameter.name();
        Meaning type = switches.decide(Types.annotation(parameter.type(), frame.outer()));
        if (type instanceof Meaning.NdarrayType array) {
            frame.bind(name, new Meaning.Array(array(Root.parameter(Root.Kind.NDARRAY, name, position, array.type()))));
            return array.type().toString();
        }
        if (type instanceof Meaning.Type value) {
            frame.bind(name, new Meaning.Computed(new Node.Input(name, "#" + position, value.type(), true)));
            return value.type().toString();
        }
        Root root = Root.parameter(Root.Kind.FIELD, name, position, ArrayType.UNDECLARED);
        frame.bind(name, new Meaning.Opaque(root, name.equals(kernel.self()) ? kernel.owner() : Types.classOf(type)));
        return parameter.type() == null ? "" : parameter.type().span().fingerprint();
    }

    Definition kernel() {
        return kernel;
    }

    Switches switches() {
        return switches;
    }

    Definitions definitions() {
        return definitions;
    }

    Depth depth() {
        return depth;
    }

    Budget budget() {
        return budget;
    }

    OuterNames outerNames() {
        return outerNames;
    }

    Members members() {
        return members;
    }

    ValueTypes valueTypes() {
        return valueTypes;
    }

    /** The functions whose bodies are being expanded now. */
    Set<Definition> inlining() {
        return inlining;
    }

    /** The variables of loops over arrays. Only those of a loop over a mesh have attributes. */
    Set<Root> indexVariables() {
        return indexVariables;
    }

    /** Notes that a root is an array. */
    Root array(Root root) {
        arrays.add(root);
        return root;
    }

    Node.Unseen unseen(String key, String cause, List<Node> operands, Reach reach, Span span) {
        Node.Unseen code = new Node.Unseen(unseen.size(), key, cause, operands, reach, span);
        unseen.add(code);
        cannotRun(span, "is not understood");
        return code;
    }

    void cannotRun(Span span, String complaint) {
        if (notRunnable == null) {
            notRunnable =
                    span.quote() + " (" + span.place(kernel.written().span().source()) + ") " + complaint;
        }
    }

    /** Notes a top-level static loop of unknown length. A kernel with no container is one construct at any length. */
    void refuseIfContainers(UnsupportedException refusal) {
        if (unknownLength == null) {
            unknownLength = refusal;
        }
    }

    void openStream(Span span) {
        if (concurrent == null) {
            concurrent = span;
        }
    }

    int newRandomSite() {
        return randomSites++;
    }

    void emit(Statement statement) {
        block.add(statement);
    }

    /** Does some work, and keeps what it emits apart. */
    <T> Block<T> collect(Supplier<T> work) {
        List<Statement> around = block;
        List<Statement> inner = new ArrayList<>();
        block = inner;
        try {
            return new Block<>(inner, work.get());
        } finally {
            block = around;
        }
    }
}
