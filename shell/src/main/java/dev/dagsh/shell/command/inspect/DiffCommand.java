package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Compare two captures or scripts: their tasks, edges, hazards and time.",
            "Tasks are matched by kernel and order, since ids and addresses differ between runs. With one SOURCE, the"
                    + " workspace is what came after it. The status is 1 if the graphs differ."
        })
@Usage(
        sources = Sources.MANY,
        example = {
            "load scripts/examples/timed-capture",
            "edit matmul --duration 0.8x",
            "diff scripts/examples/timed-capture"
        })
final class DiffCommand implements Action {
    @Override
    public Result run(Call call) {
        List<String> sources = call.sources();
        boolean hasGraph =
                call.workspace().holdsGraph() && !call.builder().tasks().isEmpty();
        if (sources.size() != 2 && !(sources.size() == 1 && hasGraph)) {
            throw new BadInputException(
                    "diff takes two sources, before and after; or one, if the workspace holds the graph after");
        }
        return Difference.of(call.open(sources.get(0)), sources.size() == 1 ? call : call.open(sources.get(1)));
    }
}
