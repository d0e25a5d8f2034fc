package dev.dagsh.kernel.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One place that gives a name a value. */
public sealed interface Binding {
    /**
     * A module, or a member of one.
     *
     * @param dots how many lead a relative import
     */
    record Imported(int dots, List<String> module, @Nullable String member) implements Binding {
        /** Its dotted path, in which Quadrants is always {@code qd}. */
        public String path() {
            String path = ".".repeat(dots) + String.join(".", module);
            if (member != null) {
                path += module.isEmpty() ? member : "." + member;
            }
            return path.equals("quadrants") || path.startsWith("quadrants.")
                    ? "qd" + path.substring("quadrants".length())
                    : path;
        }
    }

    /** An assignment. It stands in {@code scope}, which for a global or an attribute is not the name's own. */
    record Assigned(Expr value, Scope scope) implements Binding {}

    /** A parameter, or an annotated attribute: all that is known of the value is its type. */
    record Typed(@Nullable Expr type, Scope scope) implements Binding {}

    record Defined(Definition definition) implements Binding {}

    record Type(ClassDefinition definition) implements Binding {}

    /** Bound in some other way, as by a loop. */
    record Unknown() implements Binding {}
}
