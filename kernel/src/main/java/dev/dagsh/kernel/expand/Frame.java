package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Scope;
import dev.dagsh.kernel.syntax.Span;
import dev.dagsh.kernel.syntax.UnsupportedException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One block of source being expanded: the names that it sees, and what it is inside. */
final class Frame {
    /** The innermost loop around a block. Only a {@code DYNAMIC} one can be left early. */
    enum Loop {
        NONE,
        DYNAMIC,
        STATIC,
        REGION
    }

    /** {@code OUTER} is the Python around a kernel, where constants and declarations stand. */
    enum Place {
        OUTER,
        KERNEL,
        FUNC
    }

    /** What the blocks of one function share. {@code assigned} has the names of its locals, in reach or not. */
    private record Function(Expansion expansion, Scope scope, Place place, Set<String> assigned) {}

    private final Function function;
    private final @Nullable Frame parent;
    private final Loop loop;
    private final boolean topLevel;
    private final Map<String, Meaning> names = new HashMap<>();

    private Frame(Function function, @Nullable Frame parent, Loop loop, boolean topLevel) {
        this.function = function;
        this.parent = parent;
        this.loop = loop;
        this.topLevel = topLevel;
    }

    static Frame outer(Expansion expansion, Scope scope) {
        return start(expansion, scope, Place.OUTER, false);
    }

    static Frame kernel(Frame outer) {
        return start(outer.expansion(), outer.function.scope, Place.KERNEL, true);
    }

    private static Frame start(Expansion expansion, Scope scope, Place place, boolean topLevel) {
        return new Frame(new Function(expansion, scope, place, new HashSet<>()), null, Loop.NONE, topLevel);
    }

    /** The body of a function that is inlined here. */
    Frame inlined(Definition callee) {
        return start(expansion(), callee.scope(), Place.FUNC, topLevel);
    }

    /** A branch of an {@code if} in this block. */
    Frame branch() {
        return new Frame(function, this, loop, false);
    }

    /** The body of a loop in this block. */
    Frame body(Loop kind) {
        return new Frame(function, this, kind, topLevel && kind != Loop.DYNAMIC);
    }

    Expansion expansion() {
        return function.expansion;
    }

    Budget budget() {
        return expansion().budget();
    }

    /** The Python around this block's function. */
    Frame outer() {
        return outer(expansion(), function.scope);
    }

    Place place() {
        return function.place;
    }

    Loop loop() {
        return loop;
    }

    /** Whether the statements that this block emits are outside every container. */
    boolean isTopLevel() {
        return topLevel;
    }

    void emit(Statement statement) {
        expansion().emit(statement);
    }

    void bind(String name, Meaning meaning) {
        names.put(name, meaning);
    }

    /** Makes a local that belongs to this block. */
    Pointer declare(String name, Span span) {
        Pointer local = Pointer.to(Root.local(name), span);
        bind(name, new Meaning.Computed(new Node.Read(local, false)));
        function.assigned.add(name);
        return local;
    }

    /** A parameter, local or static name in reach. */
    @Nullable
    Meaning own(String name) {
        for (Frame frame = this; frame != null; frame = frame.parent) {
            Meaning meaning = frame.names.get(name);
            if (meaning != null) {
                return meaning;
            }
        }
        return null;
    }

    Meaning lookUp(Expr.Name name) {
        Meaning own = own(name.id());
        if (own != null) {
            return own;
        }
        if (function.assigned.contains(name.id()) && function.scope.lookUp(name.id()) == null) {
            throw new UnsupportedException(name.span(), name.id() + " is used outside the block that assigns it");
        }
        return expansion().outerNames().resolve(name.id(), function.scope, expansion());
    }

    /** A refusal that starts with the code at fault. */
    UnsupportedException refusal(Span span, String complaint) {
        return new UnsupportedException(span, expansion().quote(span) + " " + complaint);
    }
}
