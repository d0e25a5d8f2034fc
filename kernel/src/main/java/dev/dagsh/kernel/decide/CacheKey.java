package dev.dagsh.kernel.decide;

import dev.dagsh.kernel.ir.Node;
import dev.dagsh.kernel.ir.Pointer;
import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.ir.Target;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The SHA-256 of a piece in a form that names of locals, comments and line numbers do not change. */
public final class CacheKey {
    private final StringBuilder form = new StringBuilder();
    private final Map<Root, Integer> locals = new HashMap<>();

    private CacheKey() {}

    /** The key of each piece of a program. */
    public static List<String> of(Program program, List<Piece> pieces) {
        String signature = sha256(program.signature());
        List<String> keys = new ArrayList<>();
        for (Piece piece : pieces) {
            CacheKey key = new CacheKey();
            key.block(piece.statements());
            keys.add(sha256(signature + key.form));
        }
        return keys;
    }

    private void block(List<Statement> statements) {
        group("block", statements, this::statement);
    }

    private void statement(Statement statement) {
        if (statement instanceof Statement.Assign assign) {
            group("assign", assign.targets(), this::target);
            node(assign.value());
        } else if (statement instanceof Statement.Evaluate evaluate) {
            group("evaluate", List.of(evaluate.value()), this::node);
        } else if (statement instanceof Statement.Output output) {
            group(output.channel() + output.text(), output.values(), this::node);
        } else if (statement instanceof Statement.Jump jump) {
            word(jump.leaves() ? "break" : "continue");
        } else if (statement instanceof Statement.If choice) {
            group("if", choice.branches(), this::branch);
            block(choice.otherwise());
        } else if (statement instanceof Statement.While loop) {
            group("while", List.of(loop.condition()), this::node);
            block(loop.body());
        } else if (statement instanceof Statement.For loop) {
            group(loop.grouped() ? "grouped" : "for", loop.variables(), this::root);
            group("in", loop.ranges(), range -> range.bounds().forEach(this::node));
            block(loop.body());
        } else if (statement instanceof Statement.Undecided undecided) {
            group("under " + undecided.setting(), undecided.body(), this::statement);
        }
    }

    private void branch(Statement.Branch branch) {
        block(branch.prelude());
        node(branch.condition());
        block(branch.body());
    }

    private void target(Target target) {
        if (target instanceof Target.Unpack unpack) {
            group("unpack", unpack.targets(), this::target);
        } else if (target instanceof Pointer pointer) {
            root(pointer.root());
            group("at", pointer.indices(), this::node);
            group("component", pointer.components(), this::node);
        }
    }

    private void node(Node node) {
        if (node instanceof Node.Literal literal) {
            word("constant " + literal.value());
        } else if (node instanceof Node.Input input) {
            word("input " + input.key());
        } else if (node instanceof Node.Extent extent) {
            group("extent " + extent.axis(), List.of(extent.array()), this::root);
        } else if (node instanceof Node.Random random) {
            word("random " + random.type());
        } else if (node instanceof Node.Read read) {
            word(read.isVolatile() ? "volatile" : "read");
            target(read.pointer());
        } else if (node instanceof Node.Apply apply) {
            group("apply " + apply.operation().name(), apply.operands(), this::node);
        } else if (node instanceof Node.Unseen unseen) {
            group("unseen " + unseen.key(), unseen.operands(), this::node);
            group("given", List.copyOf(unseen.reach().given()), this::root);
        } else if (node instanceof Node.Chain chain) {
            group("chain " + chain.operators(), chain.operands(), this::node);
        } else if (node instanceof Node.Update update) {
            group(
                    (update.atomic() ? "atomic " : "update ")
                            + update.operation().name(),
                    update.arguments(),
                    this::node);
            target(update.pointer());
        }
    }

    private void root(Root root) {
        word(root.isLocal() ? "local " + locals.computeIfAbsent(root, unused -> locals.size()) : "array " + root.key());
    }

    private <T> void group(String name, List<T> items, Consumer<T> writer) {
        word(name);
        form.append('(');
        for (T item : items) {
            writer.accept(item);
        }
        form.append(')');
    }

    /** Led by its length, so that no text of the user's can pass for structure. */
    private void word(String text) {
        form.append(text.length()).append(':').append(text);
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("every JDK has SHA-256", impossible);
        }
    }
}
