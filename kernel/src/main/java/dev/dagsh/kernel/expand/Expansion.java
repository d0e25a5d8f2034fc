package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.ArrayType;
import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Source;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The state of one kernel's expansion: what has been emitted, what is being inlined, and what that has cost. */
public final class Expansion {
    private final Source source;
    private final Budget budget = new Budget();
    private final OuterNames outerNames = new OuterNames();
    private final Set<Definition> inlining = new HashSet<>();
    private final Set<String> arrayNames = new LinkedHashSet<>();
    private List<Statement> block = new ArrayList<>();
    private int randomSites;

    private Expansion(Source source) {
        this.source = source;
    }

    /** Expands a kernel, or throws an {@link UnsupportedException} at the first thing outside the language. */
    public static Program expand(Source source, Definition kernel) {
        Expansion expansion = new Expansion(source);
        Definition.Parsed parsed = kernel.parse();
        Frame outer = Frame.outer(expansion, kernel.scope());
        Frame frame = Frame.kernel(outer);
        List<String> signature = new ArrayList<>();
        for (Definition.Parameter parameter : parsed.parameters()) {
            String key = "#" + signature.size();
            Meaning type = Types.annotation(parameter.type(), outer);
            if (type instanceof Meaning.NdarrayType array) {
                Root root = expansion.array(Root.Kind.NDARRAY, parameter.name(), key, array.type());
                frame.bind(parameter.name(), new Meaning.Array(root));
                signature.add(array.type().toString());
            } else if (type instanceof Meaning.Type value) {
                Node input = new Node.Input(parameter.name(), key, value.type(), true);
                frame.bind(parameter.name(), new Meaning.Computed(input));
                signature.add(value.type().toString());
            } else {
                frame.bind(parameter.name(), new Meaning.Opaque(parameter.name(), key, kernel.scope()));
                signature.add(parameter.type() == null ? "" : expansion.fingerprint(parameter.type()));
            }
        }
        Statements.functionBody(parsed, frame);
        return new Program(signature.toString(), List.copyOf(expansion.arrayNames), expansion.block);
    }

    Budget budget() {
        return budget;
    }

    OuterNames outerNames() {
        return outerNames;
    }

    /** The functions whose bodies are being expanded now. */
    Set<Definition> inlining() {
        return inlining;
    }

    String quote(Span span) {
        return source.quote(span);
    }

    /** Code that cannot be evaluated, in a form that layout and comments do not change. */
    String fingerprint(Expr expr) {
        return source.code(expr.span()).replace(" ", "");
    }

    Root array(Root.Kind kind, String name, String key, ArrayType type) {
        arrayNames.add(name);
        return new Root(kind, name, key, type);
    }

    int newRandomSite() {
        return randomSites++;
    }

    void emit(Statement statement) {
        block.add(statement);
    }

    /** Emits into a new block from now on, and returns the one around it. */
    List<Statement> openBlock() {
        List<Statement> around = block;
        block = new ArrayList<>();
        return around;
    }

    /** Goes back to the block around the current one, and returns the finished one. */
    List<Statement> closeBlock(List<Statement> around) {
        List<Statement> finished = block;
        block = around;
        return finished;
    }
}
