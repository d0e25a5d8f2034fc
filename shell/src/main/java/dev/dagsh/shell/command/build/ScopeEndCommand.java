package dev.dagsh.shell.command.build;

import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import picocli.CommandLine.Command;

@Command(description = {"Close the innermost scope.", "Scopes that are left open end with the run."})
@Usage(
        builds = true,
        example = {"scope begin", "task A", "scope end"})
final class ScopeEndCommand implements Action {
    @Override
    public Result run(Call call) {
        call.builder().endScope();
        return call.reply(out -> out.line(Text.count(call.builder().scopeDepth(), "scope") + " open"));
    }
}
