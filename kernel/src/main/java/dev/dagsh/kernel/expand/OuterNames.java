package dev.dagsh.kernel.expand;

import dev.dagsh.kernel.ir.ArrayType;
import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.syntax.Binding;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.syntax.Scope;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves the names that a kernel takes from the functions and module around it, each once. */
final class OuterNames {
    private static final Set<String> BUILTINS =
            Set.of("print", "range", "abs", "min", "max", "int", "float", "bool", "math");

    private record Key(Scope owner, String name) {}

    private final Map<Key, Meaning> resolved = new HashMap<>();
    private final Map<Meaning.Opaque, Root> opaqueFields = new HashMap<>();

    Meaning resolve(String name, Scope scope, Expansion expansion) {
        Key key = new Key(scope.owner(name), name);
        Meaning meaning = resolved.get(key);
        if (meaning == null) {
            // Until it is resolved the name is opaque, which ends a cycle such as A = B; B = A.
            Meaning opaque = new Meaning.Opaque(name, name, key.owner);
            resolved.put(key, opaque);
            meaning = Objects.requireNonNullElse(explain(key, expansion), opaque);
            resolved.put(key, meaning);
        }
        return meaning;
    }

    /** The field that an opaque name is once it is indexed, iterated or asked its shape. */
    Root field(Meaning.Opaque opaque, Expansion expansion) {
        return opaqueFields.computeIfAbsent(
                opaque, unused -> expansion.array(Root.Kind.FIELD, opaque.name(), opaque.key(), ArrayType.UNDECLARED));
    }

    private static @Nullable Meaning explain(Key key, Expansion expansion) {
        Binding binding = key.owner.lookUp(key.name);
        if (binding == null) {
            return BUILTINS.contains(key.name) ? Types.library(key.name) : null;
        }
        if (binding instanceof Binding.Imported imported) {
            return imported.path().matches("(qd|math)(\\..*)?") ? Types.library(imported.path()) : null;
        }
        if (binding instanceof Binding.Func func) {
            return new Meaning.Func(func.definition());
        }
        Expr value =
                binding instanceof Binding.Assigned assigned ? assigned.value().get() : null;
        if (value == null) {
            return null;
        }
        return expansion
                .budget()
                .inExpression(value.span(), () -> assigned(key, value, Frame.outer(expansion, key.owner)));
    }

    private static Meaning assigned(Key key, Expr value, Frame outer) {
        Meaning meaning = Expressions.attempt(() -> {
            Root field = value instanceof Expr.Call call ? Types.field(key.name, call, outer) : null;
            return field != null ? new Meaning.Array(field) : Expressions.meaning(value, outer);
        });
        boolean explained = meaning instanceof Meaning.Computed computed
                ? computed.node() instanceof Node.Literal
                : !(meaning instanceof Meaning.Opaque || meaning instanceof Meaning.Nothing);
        // The declaration is part of the key, so that an edit to it is a cache miss.
        return explained
                ? meaning
                : new Meaning.Opaque(
                        key.name, key.name + "=" + outer.expansion().fingerprint(value), key.owner);
    }
}
