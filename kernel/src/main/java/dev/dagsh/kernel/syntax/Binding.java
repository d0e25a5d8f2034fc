package dev.dagsh.kernel.syntax;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the code around a kernel says about a name. */
public sealed interface Binding {
    /** A module or member by its dotted path, in which Quadrants is always {@code qd}. */
    record Imported(String path) implements Binding {}

    /** The one assignment to the name. Its value is parsed on demand, and is null if that fails. */
    record Assigned(Supplier<@Nullable Expr> value) implements Binding {}

    /** A {@code @qd.func}. */
    record Func(Definition definition) implements Binding {}

    /** Bound in some other way, or more than once. */
    record Unknown() implements Binding {}
}
