package dev.dagsh.kernel.ir;

/** An ndarray, a field or a local. Roots are compared by identity: two loops may each have a local {@code t}. */
public final class Root {
    public enum Kind {
        NDARRAY,
        FIELD,
        LOCAL
    }

    private final Kind kind;
    private final String name;
    private final String key;
    private final ArrayType type;

    /** {@code key} stands for it in a cache key: a parameter's position, or a field's name and declaration. */
    public Root(Kind kind, String name, String key, ArrayType type) {
        this.kind = kind;
        this.name = name;
        this.key = key;
        this.type = type;
    }

    public static Root local(String name) {
        return new Root(Kind.LOCAL, name, "", ArrayType.UNDECLARED);
    }

    public Kind kind() {
        return kind;
    }

    public boolean isLocal() {
        return kind == Kind.LOCAL;
    }

    public String name() {
        return name;
    }

    public String key() {
        return key;
    }

    public ArrayType type() {
        return type;
    }
}
