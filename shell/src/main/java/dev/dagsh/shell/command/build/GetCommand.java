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
            "Have the orchestrator read a view.",
            "On tmr it submits nothing more until the view's writers have completed. On hbg nothing has run yet, so a view with a writer is an error."
        })
@Usage(
        builds = true,
        example = {"set runtime tmr", "tensor count --shape 4", "task A --out count", "get count", "task B"})
final class GetCommand implements Action {
    @Parameters(paramLabel = "VIEW", description = "A tensor, or a slice of one.")
    String view = "";

    @Override
    public Result run(Call call) {
        Op.Access access = new Op.Access(call.builder().view(view), false);
        call.builder().access(access);
        return call.reply(out -> out.line("the orchestrator reads " + access.view() + " here"));
    }
}
