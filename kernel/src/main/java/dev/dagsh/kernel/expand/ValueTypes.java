package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Target;
import dev.dagsh.kernel.syntax.ClassDefinition;
import dev.dagsh.kernel.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What is known of the types of values, from declarations and assignments. What is not declared is a scalar. */
final class ValueTypes {
    private static final Pattern MAKES_SCALAR = Pattern.compile(
            "(.*\\.)?(norm|norm_sqr|norm_inv|dot|sum|trace|item|determinant|length|distance|any|all|len)");
    private static final Pattern MAKES_VECTOR = Pattern.compile(
            "vector|list|zero|one|identity|new .*|qd\\.(Vector|Matrix).*|(.*\\.)?(normalized|cross|transpose|inverse|outer_product)");

    private final Set<Root> vectorLocals = new HashSet<>();
    private final Set<Root> libraryLocals = new HashSet<>();
    private final Map<Root, ClassDefinition> elementClasses = new HashMap<>();
    private final Map<String, ClassDefinition> constructors = new HashMap<>();

    /** Notes the type of a local. Only the top level asks which are vectors, and it sees no local of a container. */
    void noteAssignment(Target target, Node value, Frame frame) {
        if (target instanceof Pointer pointer
                && pointer.isWhole()
                && pointer.root().isLocal()) {
            if (frame.level() != Frame.Level.CONTAINER && isVector(value)) {
                vectorLocals.add(pointer.root());
            }
            if (isLibraryObject(value)) {
                libraryLocals.add(pointer.root());
            }
            noteElements(pointer.root(), classOf(value));
        }
    }

    /** Notes that an array or a local holds structs of a class, if it does. */
    void noteElements(Root root, @Nullable ClassDefinition type) {
        if (type != null) {
            elementClasses.putIfAbsent(root, type);
        }
    }

    /** Notes that the function of this name makes a struct of a class. */
    void noteConstructor(String name, ClassDefinition type) {
        constructors.put(name, type);
    }

    /** The class of a struct, or null. */
    @Nullable
    ClassDefinition classOf(Node node) {
        if (node instanceof Node.Apply apply) {
            return constructors.isEmpty()
                    ? null
                    : constructors.get(apply.operation().name().split("\\[", 2)[0]);
        }
        return node instanceof Node.Read read && read.pointer().isWhole()
                ? elementClasses.get(read.pointer().root())
                : null;
    }

    /** Whether it is something of {@code qd.simt}'s, such as a tile, whose methods are the library's. */
    boolean isLibraryObject(Node node) {
        return node instanceof Node.Read read
                ? libraryLocals.contains(read.pointer().root())
                : node instanceof Node.Apply apply && apply.operation().name().startsWith("qd.simt.");
    }

    boolean isVector(Node node) {
        if (node instanceof Node.Literal literal) {
            return literal.value() instanceof Value.Items;
        }
        if (node instanceof Node.Input input) {
            return !input.type().shape().isEmpty();
        }
        if (node instanceof Node.Read read) {
            Pointer pointer = read.pointer();
            return pointer.root().isLocal()
                    ? pointer.isWhole() && vectorLocals.contains(pointer.root())
                    : pointer.root().type().element().shape().size()
                            > pointer.components().size();
        }
        if (node instanceof Node.Apply apply) {
            String name = apply.operation().name();
            return MAKES_VECTOR.matcher(name).matches()
                    || (!MAKES_SCALAR.matcher(name).matches() && anyVector(node));
        }
        return node instanceof Node.Chain && anyVector(node);
    }

    private boolean anyVector(Node node) {
        return node.operands().stream().anyMatch(this::isVector);
    }
}
