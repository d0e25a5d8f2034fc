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
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "List the historical bugs that --defect switches back on.",
            "Given a name or the number of a report, explain that bug and show a scene in which it strikes."
        })
@Usage(example = {"defects", "defects erase-unconditional"})
final class DefectsCommand implements Action {
    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            completionCandidates = Names.class,
            description = "A defect, or the number of its report. Default: all.")
    @Nullable
    String wanted;

    @Option(names = "--scene", description = "Print only its scene, to save or to pipe into sweep.")
    boolean sceneOnly;

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Spelling.all(Defect.values()).iterator();
        }
    }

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
            String failure,
            String needs) {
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
                    card.failure(),
                    card.needs());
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
        if (wanted == null) {
            if (sceneOnly) {
                throw new BadInputException("--scene needs the NAME of a defect; defects lists them");
            }
            List<Entry> all = Arrays.stream(Defect.values()).map(Entry::of).toList();
            return new Catalogue(all, out -> list(out, all));
        }
        List<Defect> found = Card.find(wanted);
        List<Entry> entries = found.stream().map(Entry::of).toList();
        if (!sceneOnly) {
            return new Catalogue(
                    entries,
                    out -> entries.forEach(entry -> explain(entry.equals(entries.get(0)) ? out : out.line(), entry)));
        }
        if (entries.size() > 1) {
            throw new BadInputException("--scene needs one defect, and that report has several: " + names(found));
        }
        return new Catalogue(entries, out -> out.lines("", entries.get(0).scene));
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
                .paragraph("Needs        ", entry.needs)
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
