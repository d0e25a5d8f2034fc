package dev.dagsh.shell.command.run;

import static java.util.Objects.requireNonNull;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.diagnose.catalogue.Card;
import dev.dagsh.simulator.format.files.TextFiles;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "List the historical bugs that --defect switches back on.",
            "Given a name, explain that bug and show a scene in which it strikes."
        })
@Usage(example = {"defects", "defects erase-unconditional"})
final class DefectsCommand implements Action {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "A defect. Default: all.")
    @Nullable
    Defect defect;

    @Option(names = "--scene", description = "Print only its scene, to save or to pipe into sweep.")
    boolean sceneOnly;

    /** @param scene a command script that builds the graph and settings, and sets no defect */
    record Entry(
            Defect name,
            List<RuntimeKind> runtimes,
            List<FaultKind> faults,
            String scene,
            String report,
            String origin,
            String rule,
            String change,
            String failure) {
        static Entry of(Defect defect) {
            String file = "scenes/" + Spelling.of(defect) + ".dagsh";
            String scene = TextFiles.read(requireNonNull(DefectsCommand.class.getResourceAsStream(file), file), file);
            Card card = Card.of(defect);
            return new Entry(
                    defect,
                    defect.runtimes(),
                    defect.faults(),
                    scene,
                    card.report(),
                    card.origin(),
                    card.rule(),
                    card.change(),
                    card.failure());
        }
    }

    record Catalogue(List<Entry> defects, @TextOnly Result textForm) implements Result {
        @Override
        public void text(Text out) {
            textForm.text(out);
        }
    }

    @Override
    public Result run(Call call) {
        if (defect == null) {
            if (sceneOnly) {
                throw new BadInputException("--scene needs the NAME of a defect; defects lists them");
            }
            List<Entry> all = Arrays.stream(Defect.values()).map(Entry::of).toList();
            return new Catalogue(all, out -> list(out, all));
        }
        Entry entry = Entry.of(defect);
        return new Catalogue(
                List.of(entry), sceneOnly ? out -> out.lines("", entry.scene) : out -> explain(out, entry));
    }

    private static void list(Text out, List<Entry> entries) {
        Table table = new Table("defect", "runtimes", "usual fault", "report");
        for (Entry entry : entries) {
            table.row(Spelling.of(entry.name), names(entry.runtimes), Spelling.of(entry.faults.get(0)), entry.report);
        }
        out.table(table);
    }

    private static void explain(Text out, Entry entry) {
        String name = Spelling.of(entry.name);
        out.add(Style.STRONG, name)
                .line(" on " + names(entry.runtimes) + ", from " + entry.report)
                .line();
        out.paragraph("Origin       ", entry.origin)
                .paragraph("Correct      ", entry.rule)
                .paragraph("Switched on  ", entry.change)
                .paragraph("Failure      ", entry.failure)
                .paragraph("Faults       ", names(entry.faults));
        out.line().line(Style.STRONG, "Scene").lines("  ", entry.scene);
        out.line().line(Style.STRONG, "Count its failures");
        out.add("  ").line(Style.COMMAND, "dagsh defects " + name + " --scene | dagsh sweep - --defect " + name);
    }

    private static String names(List<? extends Enum<?>> constants) {
        return constants.stream().map(Spelling::of).collect(Collectors.joining(", "));
    }
}
