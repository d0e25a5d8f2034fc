package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.PythonFile;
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
    /** The innermost loop around a block. */
    enum Loop {
        NONE,
        DYNAMIC,
        STATIC,
        REGION
    }

    /** Where a block's statements go. An {@code ARM} of a top-level conditional is in a container if it is a scalar. */
    enum Level {
        TOP,
        ARM,
        CONTAINER
    }

    /** What the blocks of one function share. */
    private static final class Body {
        final Expansion expansion;
        final Scope scope;
        final @Nullable Definition definition;
        /** The names of its locals, in reach or not. */
        final Set<String> assigned = new HashSet<>();

        @Nullable
        Root result;

        Body(Expansion expansion, Scope scope, @Nullable Definition definition) {
            this.expansion = expansion;
            this.scope = scope;
            this.definition = definition;
        }
    }

    private final Body body;
    private final @Nullable Frame parent;
    private final Map<String, Meaning> names = new HashMap<>();
    private Loop loop = Loop.NONE;
    private Level level = Level.CONTAINER;
    private boolean compileTime;
    private boolean ownsLocals = true;

    private Frame(Body body, @Nullable Frame parent) {
        this.body = body;
        this.parent = parent;
    }

    /** The Python around a kernel, where constants and declarations stand. */
    static Frame outer(Expansion expansion, Scope scope) {
        Frame frame = new Frame(new Body(expansion, scope, null), null);
        frame.compileTime = true;
        return frame;
    }

    static Frame kernel(Expansion expansion, Definition kernel) {
        Frame frame = new Frame(new Body(expansion, kernel.scope(), kernel), null);
        frame.level = Level.TOP;
        return frame;
    }

    /** The body of a function that is called here. */
    Frame inlined(Definition callee) {
        Frame frame = new Frame(new Body(expansion(), callee.scope(), callee), null);
        frame.level = level;
        frame.compileTime = compileTime;
        return frame;
    }

    /** A block in this one that is no container, such as a comprehension. */
    Frame inner() {
        Frame frame = new Frame(body, this);
        frame.loop = loop;
        frame.level = level;
        frame.compileTime = compileTime;
        return frame;
    }

    /** A branch of an {@code if} in this block. */
    Frame branch() {
        Frame frame = inner();
        frame.level = Level.CONTAINER;
        return frame;
    }

    Frame arm() {
        Frame frame = inner();
        frame.level = Level.ARM;
        return frame;
    }

    /** A branch of a static {@code if} that is not decided. Its locals belong to the block around it. */
    Frame alternative() {
        Frame frame = inner();
        frame.ownsLocals = false;
        return frame;
    }

    /** The body of a loop in this block. */
    Frame body(Loop kind) {
        Frame frame = kind == Loop.DYNAMIC ? branch() : inner();
        frame.loop = kind;
        return frame;
    }

    /** The argument of a {@code qd.static} in this block. */
    Frame inStatic() {
        Frame frame = inner();
        frame.compileTime = true;
        return frame;
    }

    /** The Python around this block's function. */
    Frame outer() {
        return outer(expansion(), body.scope);
    }

    Expansion expansion() {
        return body.expansion;
    }

    Budget budget() {
        return expansion().budget();
    }

    PythonFile file() {
        return body.scope.file();
    }

    /** The function that this block is in; null in outer code. */
    @Nullable
    Definition function() {
        return body.definition;
    }

    Loop loop() {
        return loop;
    }

    Level level() {
        return level;
    }

    /** Whether the statements that this block emits are outside every container. */
    boolean isTopLevel() {
        return level == Level.TOP;
    }

    /** Whether Python evaluates this, so that it emits nothing. */
    boolean isCompileTime() {
        return compileTime;
    }

    void emit(Statement statement) {
        if (!compileTime) {
            expansion().emit(statement);
        }
    }

    void bind(String name, Meaning meaning) {
        names.put(name, meaning);
    }

    /** The names that this very block has bound. */
    Set<String> bound() {
        return names.keySet();
    }

    /** Makes a local that belongs to this block. */
    Pointer declare(String name, Span span) {
        if (!ownsLocals && parent != null) {
            return parent.declare(name, span);
        }
        Pointer local = Pointer.to(Root.local(name), span);
        bind(name, Accesses.read(local));
        body.assigned.add(name);
        return local;
    }

    /** The local that takes the function's result. */
    Pointer result(Span span) {
        if (body.result == null) {
            body.result = Root.local("the result");
        }
        return Pointer.to(body.result, span);
    }

    boolean hasResult() {
        return body.result != null;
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
        if (body.assigned.contains(name.id())
                && body.scope.owner(name.id()).bindings(name.id()).isEmpty()) {
            throw new UnsupportedException(name.span(), name.id() + " is used outside the block that assigns it");
        }
        return expansion().outerNames().resolve(name.id(), body.scope);
    }
}
