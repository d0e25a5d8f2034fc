package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.run.Status;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Assert on the last result.",
            "A script that meets a fault ends with status 1, unless an expect accepts that fault."
                    + " An expect that is not met makes the status 1; in JavaScript it throws."
        })
@Usage(example = {"task A --fails", "dispatch", "expect fault task-failed"})
final class ExpectCommand implements Action {
    @Parameters(index = "0", paramLabel = "OUTCOME", description = "ok, fault or inconclusive.")
    Status outcome = Status.OK;

    @Parameters(index = "1", arity = "0..1", paramLabel = "KIND", description = "The kind of fault. Default: any.")
    @Nullable
    FaultKind kind;

    /** It says nothing as text: a miss has gone to standard error. */
    record Expectation(boolean met, String expected, String actual) implements Result {
        @Override
        public void text(Text out) {}
    }

    @Override
    public Result run(Call call) {
        if (kind != null && outcome != Status.FAULT) {
            throw new BadInputException("only a fault has a kind; write expect fault " + Spelling.of(kind));
        }
        Verdict last = call.workspace().lastVerdict();
        if (last == null) {
            throw new BadInputException("there is no result yet; put expect after dispatch, sweep or the like");
        }
        boolean met = status(last) == outcome && (kind == null || last.faults().contains(kind));
        String expected = Spelling.of(outcome) + (kind == null ? "" : " " + Spelling.of(kind));
        if (!met) {
            String miss = "expected " + expected + ", but the last result was " + describe(last);
            if (call.session().resultsAreValues()) {
                throw new BadInputException(miss);
            }
            call.console().error(call.placed(miss));
        }
        call.session().recordExpectation(met);
        return new Expectation(met, expected, describe(last));
    }

    private static Status status(Verdict verdict) {
        return switch (verdict.exit()) {
            case OK -> Status.OK;
            case FOUND -> Status.FAULT;
            default -> verdict.faults().isEmpty() ? Status.INCONCLUSIVE : Status.FAULT;
        };
    }

    private static String describe(Verdict verdict) {
        String kinds = verdict.faults().stream().map(Spelling::of).collect(Collectors.joining(", "));
        return (Spelling.of(status(verdict)) + " " + kinds).strip();
    }
}
