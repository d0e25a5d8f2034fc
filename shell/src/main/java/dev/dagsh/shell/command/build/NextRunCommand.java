package dev.dagsh.shell.command.build;

import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import picocli.CommandLine.Command;

@Command(description = "On host, start a run with TensorMap keys of its own.")
@Usage(
        builds = true,
        example = {"set runtime host", "tensor K --shape 4", "task A --out K", "next-run", "task B --in K"})
final class NextRunCommand implements Action {
    @Override
    public Result run(Call call) {
        call.builder().nextRun();
        return call.reply(out -> out.line("now in run " + call.builder().run()));
    }
}
