package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.ir.Target;
import dev.dagsh.kernel.syntax.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything that one top-level statement does, nested statements included. */
final class Effects {
    /** A write. Those of {@code print}, {@code assert} and {@code return} have no target. */
    record Write(@Nullable Pointer target, Span span) {}

    private final List<Pointer> loads = new ArrayList<>();
    private final List<Write> writes = new ArrayList<>();
    private final List<Span> draws = new ArrayList<>();
    private final Map<Root, Span> localsRead = new LinkedHashMap<>();
    private final Map<Root, Span> localsAssigned = new LinkedHashMap<>();
    private final Set<Root> locals = new LinkedHashSet<>();
    private final List<Node.Unseen> unseen = new ArrayList<>();
    private final Map<Span, String> settings = new HashMap<>();
    private final int atWorst;
    private @Nullable String setting;
    private int statements;

    private Effects(int atWorst) {
        this.atWorst = atWorst;
    }

    /** Unseen code with a number below {@code atWorst} does all that it can, and other such code nothing. */
    static Effects of(Statement statement, int atWorst) {
        Effects effects = new Effects(atWorst);
        effects.visit(List.of(statement));
        return effects;
    }

    /** Its reads of ndarrays and fields. */
    List<Pointer> loads() {
        return loads;
    }

    List<Write> writes() {
        return writes;
    }

    /** Its random draws and volatile loads, which give another value when repeated. */
    List<Span> draws() {
        return draws;
    }

    /** The locals that it reads, each with the first place. */
    Map<Root, Span> localsRead() {
        return localsRead;
    }

    /** The locals that it assigns or updates, each with the first place. */
    Map<Root, Span> localsAssigned() {
        return localsAssigned;
    }

    /** All the locals that it mentions. */
    Set<Root> locals() {
        return locals;
    }

    /** Its unseen code that is taken to do its worst. */
    List<Node.Unseen> unseen() {
        return unseen;
    }

    /** The setting that decides whether the code at a span is compiled, or null if none does. */
    @Nullable
    String settingAround(Span span) {
        return settings.get(span);
    }

    int statements() {
        return statements;
    }

    private void visit(List<Statement> block) {
        for (Statement statement : block) {
            statements++;
            if (statement instanceof Statement.Assign assign) {
                read(assign.value());
                assign.targets().forEach(this::assign);
            } else if (statement instanceof Statement.Evaluate evaluate) {
                read(evaluate.value());
            } else if (statement instanceof Statement.Output output) {
                output.values().forEach(this::read);
                note(output.span());
                writes.add(new Write(null, output.span()));
            } else if (statement instanceof Statement.If choice) {
                visit(choice);
            } else if (statement instanceof Statement.While loop) {
                read(loop.condition());
                visit(loop.body());
            } else if (statement instanceof Statement.For loop) {
                loop.ranges().forEach(range -> range.bounds().forEach(this::read));
                visit(loop.body());
            } else if (statement instanceof Statement.Undecided undecided) {
                visit(undecided);
            }
        }
    }

    private void visit(Statement.Undecided undecided) {
        String around = setting;
        setting = undecided.setting();
        statements--;
        visit(undecided.body());
        setting = around;
    }

    private void visit(Statement.If choice) {
        statements += choice.branches().size() - 1;
        for (Statement.Branch branch : choice.branches()) {
            visit(branch.prelude());
            read(branch.condition());
            visit(branch.body());
        }
        visit(choice.otherwise());
    }

    private void assign(Target target) {
        if (target instanceof Target.Unpack unpack) {
            unpack.targets().forEach(this::assign);
        } else if (target instanceof Pointer pointer) {
            pointer.positions().forEach(this::read);
            store(pointer, false);
        }
    }

    private void read(Node node) {
        for (Node operand : node.operands()) {
            read(operand);
        }
        if (node instanceof Node.Read read) {
            load(read.pointer());
            if (read.isVolatile()) {
                draws.add(read.pointer().span());
            }
        } else if (node instanceof Node.Update update) {
            load(update.pointer());
            store(update.pointer(), update.atomic());
        } else if (node instanceof Node.Random random) {
            draws.add(random.span());
        } else if (node instanceof Node.Unseen code && code.number() < atWorst) {
            unseen.add(code);
            for (Root local : code.reach().locals()) {
                load(Pointer.to(local, code.span()));
                store(Pointer.to(local, code.span()), false);
            }
        }
    }

    private void load(Pointer pointer) {
        note(pointer.span());
        if (pointer.root().isLocal()) {
            localsRead.putIfAbsent(pointer.root(), pointer.span());
            locals.add(pointer.root());
        } else {
            loads.add(pointer);
        }
    }

    private void note(Span span) {
        if (setting != null) {
            settings.putIfAbsent(span, setting);
        }
    }

    private void store(Pointer pointer, boolean atomic) {
        note(pointer.span());
        if (pointer.root().isLocal()) {
            localsAssigned.putIfAbsent(pointer.root(), pointer.span());
            locals.add(pointer.root());
        }
        if (atomic || !pointer.root().isLocal()) {
            writes.add(new Write(pointer, pointer.span()));
        }
    }
}
