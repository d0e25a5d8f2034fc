package dev.dagsh.kernel.expand;

import static dev.dagsh.kernel.expand.Meaning.Nothing.NOTHING;

import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.syntax.Binding;
import dev.dagsh.kernel.syntax.ClassDefinition;
import dev.dagsh.kernel.syntax.Definition;
import dev.dagsh.kernel.syntax.Expr;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Resolves the attributes of objects and classes: methods, properties, annotations, and what methods assign. */
final class Members {
    /** A class and its bases, in the order that Python searches them, as far as all are known. */
    private record Lineage(List<ClassDefinition> classes, boolean complete) {}

    private static final Set<String> ENUM_VALUES = Set.of("auto()", "enum.auto()");

    private final Expansion expansion;
    private final Map<ClassDefinition, Lineage> lineages = new HashMap<>();
    private final Map<Object, Map<String, Meaning>> resolved = new HashMap<>();

    Members(Expansion expansion) {
        this.expansion = expansion;
    }

    /** An attribute of an instance; {@code Nothing} if its class does not have it. */
    Meaning ofInstance(Meaning.Opaque self, String name) {
        ClassDefinition type = self.type();
        return type == null ? NOTHING : once(self.root(), name, () -> find(self, lineage(type).classes, name));
    }

    Meaning ofSuper(Meaning.Super call, String name) {
        List<ClassDefinition> all =
                lineage(Objects.requireNonNullElse(call.self().type(), call.after())).classes;
        int own = all.indexOf(call.after());
        return own < 0 ? NOTHING : once(call, name, () -> find(call.self(), all.subList(own + 1, all.size()), name));
    }

    /** A constant, a nested class or a function of a class itself; else {@code Nothing}. */
    Meaning ofClass(Meaning.ClassType type, String name) {
        ClassDefinition owner = owner(lineage(type.definition()).classes, name);
        if (owner == null) {
            return NOTHING;
        }
        if (owner.body().bindings(name).get(0) instanceof Binding.Assigned assigned
                && ENUM_VALUES.contains(assigned.value().span().fingerprint())) {
            return Meaning.of(new Value.Symbol(owner.name() + "." + name));
        }
        Meaning meaning = expansion.outerNames().resolve(name, owner.body());
        return meaning instanceof Meaning.Func func && func.definition().is("classmethod")
                ? new Meaning.Func(func.definition(), type)
                : meaning;
    }

    /** The annotated attributes of a class and its bases, which are the members of a struct. */
    Map<String, Meaning> annotations(ClassDefinition type) {
        Map<String, Meaning> members = new LinkedHashMap<>();
        for (ClassDefinition each : lineage(type).classes) {
            for (String name : each.body().names()) {
                if (each.body().bindings(name).get(0) instanceof Binding.Typed typed) {
                    members.putIfAbsent(name, Types.annotation(typed.type(), Frame.outer(expansion, typed.scope())));
                }
            }
        }
        return members;
    }

    /** While it is being worked out an attribute is not there, which ends a cycle. */
    private Meaning once(Object owner, String name, Supplier<Meaning> work) {
        Map<String, Meaning> known = resolved.computeIfAbsent(owner, unused -> new HashMap<>());
        Meaning meaning = known.putIfAbsent(name, NOTHING);
        if (meaning == null) {
            meaning = work.get();
            known.put(name, meaning);
        }
        return meaning;
    }

    private Meaning find(Meaning.Opaque self, List<ClassDefinition> classes, String name) {
        ClassDefinition owner = owner(classes, name);
        List<Binding> inClass = owner == null ? List.of() : owner.body().bindings(name);
        List<Binding> assigned = classes.stream()
                .flatMap(type -> type.instance().bindings(name).stream())
                .toList();
        if (inClass.isEmpty() && assigned.isEmpty()) {
            return NOTHING;
        }
        Meaning meaning = NOTHING;
        if (inClass.size() == 1
                && inClass.get(0) instanceof Binding.Defined method
                && method.definition().isProperty()) {
            meaning = property(method.definition(), self);
        } else if (!inClass.isEmpty() && inClass.get(0) instanceof Binding.Typed typed) {
            meaning = Declarations.typed(typed, expansion);
        } else if (owner != null && assigned.isEmpty()) {
            meaning = shared(self, owner, name);
        }
        if (meaning instanceof Meaning.Nothing && !assigned.isEmpty()) {
            meaning = Declarations.agreed(assigned.stream()
                    .map(binding -> assigned(binding, self, name))
                    .toList());
            meaning = meaning instanceof Meaning.Computed ? NOTHING : meaning;
        }
        return Declarations.named(
                meaning, "", (kind, type, declaration) -> self.root().member(name, kind, type, declaration), expansion);
    }

    /** A value in a class is only a default for its instances, unless its capitals say that it is a constant. */
    private Meaning shared(Meaning.Opaque self, ClassDefinition owner, String name) {
        Meaning meaning = ofClass(new Meaning.ClassType(owner), name);
        if (meaning instanceof Meaning.Func func && func.definition().self() != null) {
            return new Meaning.Func(func.definition(), self);
        }
        return meaning instanceof Meaning.Computed && !name.equals(name.toUpperCase(Locale.ROOT)) ? NOTHING : meaning;
    }

    private Meaning property(Definition getter, Meaning.Opaque self) {
        Expr result = getter.soleResult();
        String parameter = getter.self();
        if (result == null || parameter == null) {
            return Declarations.typed(new Binding.Typed(getter.written().returnType(), getter.scope()), expansion);
        }
        Frame frame = Frame.outer(expansion, getter.scope()).inlined(getter);
        frame.bind(parameter, self);
        return Declarations.assigned(result, frame);
    }

    /** Callers may set an attribute too, so a constant that a method assigns does not count. */
    private Meaning assigned(Binding binding, Meaning.Opaque self, String name) {
        if (!(binding instanceof Binding.Assigned assigned)) {
            return NOTHING;
        }
        Frame frame = Frame.outer(expansion, assigned.scope());
        // The first name that a method binds is its first parameter.
        frame.bind(assigned.scope().names().iterator().next(), self);
        Meaning meaning = Declarations.assigned(assigned.value(), frame);
        Root root = meaning.root();
        Expr.Name first = assigned.value().firstOfDottedName();
        boolean ofTheCall =
                first != null && !assigned.scope().bindings(first.id()).isEmpty();
        if (meaning instanceof Meaning.Opaque opaque
                && root != null
                && ofTheCall
                && !root.origin().equals(self.root().origin())) {
            return Declarations.instanceOf(opaque.type());
        }
        boolean changes = Declarations.isList(meaning) && frame.file().changesInPlace(name);
        boolean holdsValues =
                meaning instanceof Meaning.Tuple && meaning.leaves().anyMatch(Meaning.Computed.class::isInstance);
        return changes || holdsValues ? NOTHING : meaning;
    }

    private static @Nullable ClassDefinition owner(List<ClassDefinition> classes, String name) {
        return classes.stream()
                .filter(type -> !type.body().bindings(name).isEmpty())
                .findFirst()
                .orElse(null);
    }

    /** A base that is shared comes after all who share it. One that is not known may hide all that follows it. */
    private Lineage lineage(ClassDefinition type) {
        Lineage known = lineages.putIfAbsent(type, new Lineage(List.of(), false));
        if (known != null) {
            return known;
        }
        List<ClassDefinition> classes = new ArrayList<>(List.of(type));
        boolean complete = true;
        for (int i = 0; complete && i < type.bases().size(); i++) {
            Expr written = type.bases().get(i);
            Expr plain = written instanceof Expr.Subscript generic ? generic.base() : written;
            Meaning base = Types.attempt(plain, Frame.outer(expansion, type.outer()));
            if (base instanceof Meaning.ClassType parent) {
                Lineage above = expansion.budget().inExpression(written.span(), () -> lineage(parent.definition()));
                classes.removeAll(above.classes);
                classes.addAll(above.classes);
                complete = above.complete;
            } else {
                complete = base instanceof Meaning.Library || base instanceof Meaning.Type;
            }
        }
        Lineage lineage = new Lineage(classes, complete);
        lineages.put(type, lineage);
        return lineage;
    }
}
