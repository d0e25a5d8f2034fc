package dev.dagsh.kernel.ir;

import dev.dagsh.kernel.value.ElementType;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An ndarray, a field or a local; or an object that holds arrays, or may be one. Roots are compared by identity: two
 * loops may each have a local {@code t}. They form trees: {@code self.ps.mass} is a member of {@code self.ps}.
 */
public final class Root {
    /** Until a declaration says otherwise, what is not a local is a field. */
    public enum Kind {
        NDARRAY,
        FIELD,
        LOCAL
    }

    private static final String HIDDEN = "a hidden local";

    private final Kind kind;
    private final String name;
    private final String key;
    private final ArrayType type;
    private final @Nullable Root parent;
    private final boolean outer;
    private final Map<String, Root> members = new HashMap<>();
    private @Nullable Root gradient;
    private @Nullable Root primal;
    private boolean struct;

    private Root(Kind kind, String name, String key, ArrayType type, @Nullable Root parent, boolean outer) {
        this.kind = kind;
        this.name = name;
        this.key = key;
        this.type = type;
        this.parent = parent;
        this.outer = outer;
    }

    public static Root local(String name) {
        return new Root(Kind.LOCAL, name, "", ArrayType.UNDECLARED, null, false);
    }

    /** The local that the compiler makes for the value of {@code a if c else b}, {@code and} or {@code or}. */
    public static Root hiddenLocal() {
        return local(HIDDEN);
    }

    /** A parameter of the kernel. */
    public static Root parameter(Kind kind, String name, int position, ArrayType type) {
        return new Root(kind, name, "#" + position, type, null, false);
    }

    /** One that the code around the kernel binds, so that any function may reach it. */
    public static Root outer(Kind kind, String name, String declaration, ArrayType type) {
        return new Root(kind, name, name + declaration, type, null, true);
    }

    /** A member that nothing declares. It lies in memory as this does. */
    public Root member(String member) {
        return member(member, kind, new ArrayType(ElementType.F32, type.extents(), type.clamped()), "");
    }

    /** A member, which keeps the declaration that it is first asked for with. */
    public Root member(String member, Kind declaredKind, ArrayType declared, String declaration) {
        if (primal != null) {
            return primal.member(member, declaredKind, declared, declaration).gradient();
        }
        return members.computeIfAbsent(
                member,
                unused -> new Root(
                        declaredKind, name + "." + member, key + "." + member + declaration, declared, this, outer));
    }

    public boolean hasMember(String member) {
        return members.containsKey(member);
    }

    /** Its {@code .grad}. The gradient of a member is that member of the gradient. */
    public Root gradient() {
        if (gradient == null) {
            Root above = parent == null ? null : parent.gradient();
            gradient = new Root(kind, name + ".grad", key + ".grad", type, above, outer);
            gradient.primal = this;
        }
        return gradient;
    }

    /** Notes that its elements have members, so that {@code .x} is one of them and no component. */
    public void markAsStruct() {
        (primal == null ? this : primal).struct = true;
    }

    public boolean isStruct() {
        return primal == null ? struct : primal.struct;
    }

    /** Whether the two have cells in common: they are one, or one is a member of the other. */
    public boolean overlaps(Root other) {
        return isWithin(other) || other.isWithin(this);
    }

    /** Whether the two are members of one struct, which no caller can make one buffer. */
    public boolean isBeside(Root other) {
        return parent != null && parent.equals(other.parent) && parent.isStruct();
    }

    /** Whether one is an ndarray and the other its gradient, which a caller may pass one buffer for. */
    public boolean mayBeBufferOf(Root other) {
        return kind == Kind.NDARRAY && (other.equals(primal) || equals(other.primal));
    }

    /** Whether code that holds {@code given} can touch this. */
    public boolean isReachableFrom(Root given) {
        return overlaps(given) || mayBeBufferOf(given) || (primal != null && primal.isReachableFrom(given));
    }

    /** The parameter or outer name that it is reached through. */
    public Root origin() {
        Root top = this;
        while (top.parent != null) {
            top = top.parent;
        }
        return top.primal == null ? top : top.primal.origin();
    }

    /** What it is a member of, or null. */
    public @Nullable Root parent() {
        return parent;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isLocal() {
        return kind == Kind.LOCAL;
    }

    public boolean isHidden() {
        return name.equals(HIDDEN);
    }

    public boolean isOuter() {
        return outer;
    }

    public String name() {
        return name;
    }

    /** What stands for it in a cache key: a parameter's position, or a field's name and declaration. */
    public String key() {
        return key;
    }

    public ArrayType type() {
        return type;
    }

    private boolean isWithin(Root other) {
        Root above = this;
        while (above != null && !above.equals(other)) {
            above = above.parent;
        }
        return above != null;
    }
}
