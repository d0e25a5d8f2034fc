package dev.dagsh.shell.command.build;

import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Open a scope, which keeps its tasks alive until it ends.")
@Usage(
        builds = true,
        example = {"scope begin --manual", "task A", "task B --after A", "scope end"})
final class ScopeBeginCommand implements Action {
    @Option(names = "--manual", description = "On a chip, infer nothing in it: only --after makes edges.")
    boolean manual;

    @Override
    public Result run(Call call) {
        call.builder().beginScope(manual);
        return call.reply(out -> out.line(Text.count(call.builder().scopeDepth(), "scope") + " open"));
    }
}
