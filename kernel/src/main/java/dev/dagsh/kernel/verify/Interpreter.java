package dev.dagsh.kernel.verify;

import dev.dagsh.kernel.decide.Piece;
import dev.dagsh.kernel.ir.Program;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.kernel.ir.Statement;
import dev.dagsh.kernel.value.EvaluationException;
import dev.dagsh.kernel.value.Grid;
import dev.dagsh.kernel.value.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** One run of a kernel, whole or split. Loops run in order, one index at a time. */
final class Interpreter {
    private static final int MAX_STEPS = 1_000_000;
    private static final int MAX_ROUNDS = 3;

    private enum Flow {
        NEXT,
        CONTINUE,
        BREAK
    }

    /** A print, a failed assert or the return. */
    record Event(Statement.Channel channel, String text, List<Value> values) {}

    private final Memory memory;
    private final Evaluator evaluator;
    private final List<Event> events = new ArrayList<>();
    private int steps;

    Interpreter(Noise noise, SameBuffers same) {
        memory = new Memory(noise, same);
        evaluator = new Evaluator(noise, memory);
    }

    Memory memory() {
        return memory;
    }

    List<Event> events() {
        return events;
    }

    void runWhole(Program program) {
        topLevel(program.body(), this::run);
    }

    /** Runs each piece where its first statement stands, with no locals; what no piece holds does not run. */
    void runSplit(Program program, List<Piece> pieces) {
        IdentityHashMap<Statement, List<Statement>> byFirstStatement = new IdentityHashMap<>();
        pieces.forEach(piece -> byFirstStatement.put(piece.own().get(0), piece.statements()));
        topLevel(program.body(), statement -> {
            evaluator.forgetLocals();
            run(byFirstStatement.getOrDefault(statement, List.of()));
        });
    }

    private void topLevel(List<Statement> block, Consumer<Statement> runner) {
        for (Statement statement : block) {
            if (statement instanceof Statement.Region region) {
                int rounds = 0;
                do {
                    step();
                    topLevel(region.body(), runner);
                } while (++rounds < MAX_ROUNDS
                        && memory.load(region.flag(), List.of(), List.of()).isTrue());
            } else {
                runner.accept(statement);
            }
        }
    }

    private Flow run(List<Statement> block) {
        for (Statement statement : block) {
            Flow flow = run(statement);
            if (flow != Flow.NEXT) {
                return flow;
            }
        }
        return Flow.NEXT;
    }

    private Flow run(Statement statement) {
        step();
        if (statement instanceof Statement.Assign assign) {
            Value value = evaluator.value(assign.value());
            assign.targets().forEach(target -> evaluator.assign(target, value));
        } else if (statement instanceof Statement.Evaluate evaluate) {
            evaluator.value(evaluate.value());
        } else if (statement instanceof Statement.Output output) {
            List<Value> values = evaluator.values(output.values());
            if (output.channel() != Statement.Channel.ASSERT || !values.get(0).isTrue()) {
                events.add(new Event(output.channel(), output.text(), values));
            }
        } else if (statement instanceof Statement.Jump jump) {
            return jump.leaves() ? Flow.BREAK : Flow.CONTINUE;
        } else if (statement instanceof Statement.If choice) {
            return run(chosen(choice));
        } else if (statement instanceof Statement.While loop) {
            while (evaluator.value(loop.condition()).isTrue() && run(loop.body()) != Flow.BREAK) {
                step();
            }
        } else if (statement instanceof Statement.For loop) {
            forLoop(loop);
        }
        return Flow.NEXT;
    }

    private List<Statement> chosen(Statement.If choice) {
        for (Statement.Branch branch : choice.branches()) {
            run(branch.prelude());
            if (evaluator.value(branch.condition()).isTrue()) {
                return branch.body();
            }
        }
        return choice.otherwise();
    }

    private void forLoop(Statement.For loop) {
        List<Value> bounds = new ArrayList<>();
        loop.ranges().forEach(range -> bounds.addAll(evaluator.values(range.bounds())));
        for (List<Value> point : new Grid(bounds)) {
            if (loop.body().isEmpty()) {
                return;
            }
            for (int i = 0; i < loop.variables().size(); i++) {
                evaluator.set(loop.variables().get(i), loop.grouped() ? new Value.Items(point) : point.get(i));
            }
            if (run(loop.body()) == Flow.BREAK) {
                return;
            }
        }
    }

    private void step() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        if (++steps > MAX_STEPS) {
            throw new EvaluationException("the run takes over 1,000,000 steps");
        }
    }
}
