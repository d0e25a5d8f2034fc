package dev.dagsh.kernel.ir;

import dev.dagsh.kernel.syntax.Span;
import java.util.List;

/** {@code root[indices][components]}. A local has no element indices. */
public record Pointer(Root root, List<Node> indices, List<Node> components, Span span) implements Target {
    /** The names of the first components of a vector. */
    public static final List<String> COMPONENTS = List.of("x", "y", "z", "w");

    public static Pointer to(Root local, Span span) {
        return new Pointer(local, List.of(), List.of(), span);
    }

    /** Whether it is all of an element, or of a local. */
    public boolean isWhole() {
        return components.isEmpty();
    }

    /** Its element indices, then its component indices. */
    public List<Node> positions() {
        return isWhole() ? indices : indices.isEmpty() ? components : Node.concat(indices, components);
    }
}
