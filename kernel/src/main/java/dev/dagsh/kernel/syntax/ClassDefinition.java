package dev.dagsh.kernel.syntax;

import java.util.List;

/** A class as written. */
public final class ClassDefinition {
    private final Stmt.ClassDef written;
    private final Scope outer;
    private final Scope body;
    private final Scope instance;

    ClassDefinition(Stmt.ClassDef written, Scope outer, Scope visible) {
        this.written = written;
        this.outer = outer;
        this.body = new Scope(outer.file(), visible);
        this.instance = new Scope(outer.file(), null);
    }

    public String name() {
        return written.name();
    }

    public List<Expr> bases() {
        return written.bases();
    }

    /** Where the names of its bases come from. */
    public Scope outer() {
        return outer;
    }

    /** Its methods, constants and annotations. */
    public Scope body() {
        return body;
    }

    /** The attributes that its methods assign through {@code self}. */
    public Scope instance() {
        return instance;
    }
}
