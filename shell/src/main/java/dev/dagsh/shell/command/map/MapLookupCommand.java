package dev.dagsh.shell.command.map;

import dev.dagsh.runtime.tensor.View;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "List the producers of a view, newest first.",
            "While the debugger stands in a run, it answers for that step."
        })
@Usage(
        sources = Sources.ONE,
        example = {"tensor K --shape 16x16", "task A --out K", "map lookup K[3]"})
final class MapLookupCommand implements Action {
    @Parameters(paramLabel = "VIEW", description = "A tensor, or a slice of one.")
    String view = "";

    @Mixin
    MapRun run = new MapRun();

    record Producers(List<String> producers) implements Result {
        @Override
        public void text(Text out) {
            producers.forEach(out::line);
        }
    }

    @Override
    public Result run(Call call) {
        call.warnOfIdleDefects();
        View wanted = call.builder().view(view);
        DebuggedMap debugged = DebuggedMap.of(call);
        List<String> producers = debugged != null
                ? debugged.lookup(wanted, run.run)
                : call.inference().lookup(wanted, run.in(call));
        if (producers.isEmpty() && call.session().atPrompt() && !call.json()) {
            call.console().note("no producer");
        }
        return new Producers(producers);
    }

    /** What a lookup would now find, as the answer to an edit of the map. */
    static void describe(Text out, Call call, View view, int run) {
        List<String> producers = call.inference().lookup(view, run);
        out.paragraph("", view + " now maps to " + (producers.isEmpty() ? "nothing" : String.join(", ", producers)));
    }
}
