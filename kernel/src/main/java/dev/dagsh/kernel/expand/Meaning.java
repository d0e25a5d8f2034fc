package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.ArrayType;
import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Scope;
import dev.dagsh.kernel.value.ElementType;

/** What an expression stands for during expansion. Only a {@link Computed} has a value at run time as it is. */
sealed interface Meaning {
    record Computed(Node node) implements Meaning {}

    record Array(Root root) implements Meaning {}

    /** {@code array.shape}, whose length may only be known from how it is used. */
    record Shape(Root array) implements Meaning {}

    /** A name, maybe dotted, that the file does not explain. Its use makes it a field, a type or a scalar. */
    record Opaque(String name, String key, Scope owner) implements Meaning {}

    /** A builtin, or a member of a known module, by a dotted path such as {@code qd.atomic_add}. */
    record Library(String path) implements Meaning {}

    record Func(Definition definition) implements Meaning {}

    record Type(ElementType type) implements Meaning {}

    record NdarrayType(ArrayType type) implements Meaning {}

    /** The result of a call that returns nothing. */
    record Nothing() implements Meaning {}
}
