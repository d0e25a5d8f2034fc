package dev.dagsh.shell.command.build;

import dev.dagsh.runtime.graph.Op;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Have the orchestrator write a view.",
            "On tmr it first waits for the view's writers, and for those that hold them by explicit or creator edges. On hbg a view with a writer is an error."
        })
@Usage(
        builds = true,
        example = {"set runtime tmr", "tensor count --shape 4", "task A --out count", "put count", "task B --in count"})
final class PutCommand implements Action {
    @Parameters(paramLabel = "VIEW", description = "A tensor, or a slice of one.")
    String view = "";

    @Override
    public Result run(Call call) {
        Op.Access access = new Op.Access(call.builder().view(view), true);
        call.builder().access(access);
        return call.reply(out -> out.line("the orchestrator writes " + access.view() + " here"));
    }
}
