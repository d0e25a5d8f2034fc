package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.ArrayType;
import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.syntax.ClassDefinition;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.value.ElementType;
import dev.dagsh.kernel.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an expression stands for during expansion. Only a {@link Computed} has a value at run time as it is. */
sealed interface Meaning {

    /** The root of an array, or of what may be one; else null. */
    default @Nullable Root root() {
        return null;
    }

    /** The meanings directly inside it. */
    default List<Meaning> parts() {
        return List.of();
    }

    /** The meanings in it that have no parts. */
    default Stream<Meaning> leaves() {
        return this instanceof Tuple || this instanceof Either
                ? parts().stream().flatMap(Meaning::leaves)
                : Stream.of(this);
    }

    static Meaning of(Value constant) {
        return new Computed(new Node.Literal(constant));
    }

    record Computed(Node node) implements Meaning {}

    record Array(Root root) implements Meaning {}

    /** What the source does not explain, or an instance of {@code type}. Its use makes it a field, a type or a scalar. */
    record Opaque(Root root, @Nullable ClassDefinition type) implements Meaning {}

    /** {@code array.shape}, whose length may only be known from how it is used. */
    record Shape(Root array) implements Meaning {}

    /** A list or tuple that holds more than values. */
    record Tuple(List<Meaning> parts) implements Meaning {}

    /** One of two, by a static condition whose value is not known. */
    record Either(Node condition, Meaning then, Meaning otherwise) implements Meaning {
        @Override
        public List<Meaning> parts() {
            return List.of(then, otherwise);
        }

        Meaning map(UnaryOperator<Meaning> function) {
            return new Either(condition, function.apply(then), function.apply(otherwise));
        }
    }

    /** The indices that a {@code for} runs over. If {@code grouped}, each is one vector. */
    record Box(List<Statement.Range> ranges, boolean grouped) implements Meaning {}

    /** A builtin, or a member of a well-known library, by a dotted path such as {@code qd.atomic_add}. */
    record Library(String path) implements Meaning {}

    /** A module of the project. */
    record Namespace(Path location) implements Meaning {}

    /** A function, with the first argument that it is bound to if it is a method. */
    record Func(Definition definition, @Nullable Meaning self) implements Meaning {}

    record ClassType(ClassDefinition definition) implements Meaning {}

    /** {@code super()} in a method of {@code after}. */
    record Super(Opaque self, ClassDefinition after) implements Meaning {}

    /** A scalar, vector or matrix type. It is not {@code exact} if the source chooses among several. */
    record Type(ElementType type, boolean exact) implements Meaning {}

    record StructType(Map<String, Meaning> members) implements Meaning {}

    record NdarrayType(ArrayType type) implements Meaning {}

    /** A new array, which becomes a root when it is given a name. */
    record Allocation(Root.Kind kind, ArrayType type, Meaning element, String declaration) implements Meaning {}

    /** A new instance, which likewise has no name yet. */
    record Instance(ClassDefinition type) implements Meaning {}

    /** The result of a call that returns nothing, and of a look-up that finds nothing. */
    enum Nothing implements Meaning {
        NOTHING
    }
}
