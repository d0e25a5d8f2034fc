package dev.dagsh.shell.command.debug;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.diagnose.debug.Breakpoint;
import dev.dagsh.simulator.diagnose.debug.Debugger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Set a breakpoint, or list them.",
            "A step must match all that is given. With a step's name, continue stops before that step, so that its"
                    + " actor can be parked there. Without one, or with --write, it stops after the step."
        })
@Usage(example = {"task A", "break claim-blocks --task A", "break --write stop", "continue"})
final class BreakCommand implements Action {
    @Parameters(arity = "0..1", paramLabel = "STEP", description = "A step's name, as trace shows it.")
    @Nullable
    String step;

    @Option(names = "--actor", paramLabel = "ACTOR", description = "A step by this actor.")
    @Nullable
    String actor;

    @Option(names = "--task", paramLabel = "TASK", description = "A step about this task.")
    @Nullable
    String task;

    @Option(names = "--write", paramLabel = "CELL", description = "A step that changes this cell or region.")
    @Nullable
    String write;

    @Option(names = "--delete", paramLabel = "N", description = "Remove breakpoint N.")
    @Nullable
    Integer delete;

    @Option(names = "--clear", description = "Remove all earlier breakpoints.")
    boolean clear;

    record Entry(int number, String stops) {}

    record Breakpoints(List<Entry> breakpoints) implements Result {
        @Override
        public void text(Text out) {
            breakpoints.forEach(each -> out.line("breakpoint " + each.number + ": " + each.stops));
            if (breakpoints.isEmpty()) {
                out.line("no breakpoints");
            }
        }
    }

    @Override
    public Result run(Call call) {
        return Debugging.fromStart(call, this::change);
    }

    private Result change(Debugger debugger) {
        boolean adds = step != null || actor != null || task != null || write != null;
        if (delete != null && (adds || clear)) {
            throw new BadInputException("--delete takes a breakpoint's number, and nothing else");
        }
        List<Breakpoint> earlier = debugger.breakpoints();
        if (adds) {
            debugger.addBreakpoint(new Breakpoint.Condition(step, actor, task, write));
        }
        if (clear) {
            earlier.forEach(each -> debugger.removeBreakpoint(each.number()));
        } else if (delete != null) {
            debugger.removeBreakpoint(delete);
        }
        return new Breakpoints(debugger.breakpoints().stream()
                .map(each -> new Entry(each.number(), each.description()))
                .toList());
    }
}
