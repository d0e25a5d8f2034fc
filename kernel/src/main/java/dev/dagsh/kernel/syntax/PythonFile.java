package dev.dagsh.kernel.syntax;

import dev.dagsh.runtime.input.BadInputException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A parsed file: its statements, the names that it binds, and its kernels. */
public final class PythonFile {
    /** The position of the type among the arguments of these functions of Quadrants. */
    private static final Map<String, Integer> TYPE_ARGUMENTS =
            Map.of("field", 0, "ndarray", 0, "zero", 0, "one", 0, "identity", 0, "cast", 1, "vector", 1, "matrix", 2);

    private final Source source;
    private final List<Stmt> statements;
    private final Scope scope = new Scope(this, null);
    private final List<Definition> kernels = new ArrayList<>();
    private final Set<String> changedInPlace = new HashSet<>();
    private @Nullable Set<String> types;

    private PythonFile(Source source) {
        this.source = source;
        this.statements = StatementParser.file(source);
    }

    /** Refuses only text that is too damaged to tell where its statements end. */
    public static PythonFile parse(Source source) {
        PythonFile file = new PythonFile(source);
        Binder.bind(file);
        return file;
    }

    /** Parses text that stands alone, such as an annotation in quotes. Null if it is not one expression. */
    public static @Nullable Expr expression(String text) {
        try {
            List<Stmt> statements = StatementParser.file(new Source(text, "(" + text + "),"));
            return statements.size() == 1
                            && statements.get(0) instanceof Stmt.Evaluate tuple
                            && tuple.value().parts().size() == 1
                    ? tuple.value().parts().get(0)
                    : null;
        } catch (BadInputException notPython) {
            return null;
        }
    }

    public Source source() {
        return source;
    }

    public Scope scope() {
        return scope;
    }

    /** The functions decorated {@code @qd.kernel}, at any depth, in source order. */
    public List<Definition> kernels() {
        return kernels;
    }

    /** Whether a list of this name may grow or change after it is assigned. */
    public boolean changesInPlace(String name) {
        return changedInPlace.contains(name);
    }

    /** Whether the file has this expression where a type must stand, as in an annotation or after {@code dtype=}. */
    public synchronized boolean usesAsType(Expr expr) {
        if (types == null) {
            types = Stream.concat(annotations(), Stmt.allExpressions(statements).flatMap(PythonFile::typeArguments))
                    .map(type -> type.span().fingerprint())
                    .collect(Collectors.toSet());
        }
        return types.contains(expr.span().fingerprint());
    }

    List<Stmt> statements() {
        return statements;
    }

    void noteChangeInPlace(String name) {
        changedInPlace.add(name);
    }

    private Stream<Expr> annotations() {
        return Stmt.flattened(statements).stream()
                .flatMap(statement -> statement instanceof Stmt.Def def ? def.parameters().stream() : Stream.empty())
                .flatMap(parameter -> Stream.ofNullable(parameter.type()));
    }

    private static Stream<Expr> typeArguments(Expr expr) {
        if (!(expr instanceof Expr.Call call && call.callee() instanceof Expr.Attribute function)) {
            return Stream.empty();
        }
        int position = function.span().code().startsWith("qd.")
                ? TYPE_ARGUMENTS.getOrDefault(function.name(), Integer.MAX_VALUE)
                : Integer.MAX_VALUE;
        return Stream.concat(
                Stream.ofNullable(call.argument(position, "dtype")),
                Stream.ofNullable(call.keywords().get("dt")));
    }
}
