package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.definition.Parameter;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Write the graph, the timeline of the last run, or a report to a file.",
            "dagsh is a script that rebuilds the graph and its settings, deps is a deps.json for the real runtime's"
                    + " viewer, and dot is for Graphviz. perfetto and svg show the last run; if there is none, they make a timed one."
                    + " html is one page to send: of the last run if it had a fault, and else of the graph."
        })
@Usage(
        sources = Sources.ONE,
        example = {"task A", "task B --after A", "save - --format dot"})
final class SaveCommand implements Action {
    @Parameters(paramLabel = "FILE", description = "Where to write, or - for standard output.")
    String file = "";

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "dagsh, deps, dot, perfetto, svg or html. Default: by the ending (.dagsh, .json, .dot, .trace.json, .svg, .html).")
    @Nullable
    SaveFormat format;

    @Mixin
    Pictures pictures = new Pictures();

    record Saved(SaveFormat format, @TextOnly @Nullable String answer) implements Result {
        @Override
        public void text(Text out) {
            if (answer != null) {
                out.line(answer);
            }
        }
    }

    @Override
    public Result run(Call call) {
        SaveFormat chosen = format != null ? format : SaveFormat.ofFile(file);
        if (file.equals("-")) {
            call.console().out().printData(chosen.content(call, pictures).text());
            return Result.NONE;
        }
        call.outputInPlace(Parameter.path(file, call.session().folder()), chosen.kind())
                .write(chosen.content(call, pictures));
        return new Saved(chosen, call.session().atPrompt() ? "saved " + file + " as " + Spelling.of(chosen) : null);
    }
}
