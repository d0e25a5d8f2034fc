package dev.dagsh.shell.command;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.shell.definition.CommandTable;
import dev.dagsh.shell.definition.Definition;
import dev.dagsh.shell.definition.Section;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.diagnose.glossary.Glossary;
import dev.dagsh.simulator.diagnose.glossary.Meaning;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;

@Command(description = "List the commands, or explain one, or any word that a trace or a fault prints.")
@Usage(example = {"help map insert", "help claim-blocks"})
final class HelpCommand implements Action {
    private static final int USUAL_WIDTH = 80;
    private static final int NARROWEST = 55;

    @Parameters(
            paramLabel = "COMMAND",
            description = "A command, or a group such as map; or a step, cell, kind of fault or setting.")
    List<String> words = List.of();

    /** As JSON, its text. */
    private interface Page extends Result {
        @Override
        default Object json() {
            return Map.of("text", Text.plain(this));
        }
    }

    @Override
    public Result run(Call call) {
        CommandTable commands = call.session().commands();
        if (words.isEmpty()) {
            boolean atPrompt = call.session().atPrompt();
            return (Page) out -> overview(out, commands, atPrompt);
        }
        List<Meaning> meanings = meaningsOf(commands);
        List<Definition> group = commands.group(words.get(0));
        List<Definition> shown = words.size() == 1 && !group.isEmpty()
                ? group
                : commands.lookup(words) == null && !meanings.isEmpty() ? List.of() : List.of(commands.find(words));
        return (Page) out -> {
            for (Definition command : shown) {
                explain(command.equals(shown.get(0)) ? out : out.line(), command);
            }
            for (Meaning meaning : meanings) {
                explain(shown.isEmpty() && meaning.equals(meanings.get(0)) ? out : out.line(), meaning);
            }
        };
    }

    /** Of the words together, or else of the first, since a trace writes a step with its task. */
    private List<Meaning> meaningsOf(CommandTable commands) {
        Glossary glossary = new Glossary();
        List<Meaning> whole = glossary.find(String.join("-", words));
        if (!whole.isEmpty()
                || commands.lookup(words) != null
                || !commands.group(words.get(0)).isEmpty()) {
            return whole;
        }
        List<Meaning> first = glossary.find(words.get(0));
        if (first.isEmpty()) {
            List<String> known = Stream.concat(commands.all().stream().map(Definition::name), glossary.words().stream())
                    .toList();
            throw new BadInputException(
                    "unknown command or word '" + words.get(0) + "'" + Spelling.suggest(words.get(0), known));
        }
        return first;
    }

    private static void explain(Text out, Meaning meaning) {
        out.add(Style.STRONG, meaning.word()).line(": " + meaning.kind()).paragraph("  ", meaning.text());
        meaning.notes().forEach(note -> out.paragraph("  ", note));
    }

    private static void overview(Text out, CommandTable commands, boolean atPrompt) {
        if (!atPrompt) {
            out.line("dagsh: a shell and deterministic simulator for task-graph runtimes")
                    .line();
            out.table(new Table("", "")
                    .row("dagsh", "the prompt; or run the commands on standard input")
                    .row("dagsh COMMAND [SOURCE] [options]", "load SOURCE, and run one command")
                    .row("dagsh run FILE [ARG...]", "run a .dagsh, .js or .mjs script")
                    .row("dagsh -c 'COMMAND; COMMAND'", "run commands")
                    .row("dagsh -e 'JAVASCRIPT' [ARG...]", "run JavaScript")
                    .row("dagsh --version", "print the version"));
            out.line();
        }
        int longest = commands.all().stream()
                .mapToInt(command -> command.name().length())
                .max()
                .orElse(0);
        for (Section section : Section.values()) {
            List<Definition> members = commands.all().stream()
                    .filter(command -> command.section() == section)
                    .toList();
            if (!members.isEmpty()) {
                out.line(section.title());
                for (Definition command : members) {
                    out.paragraph(
                            "  " + command.name()
                                    + " ".repeat(longest + 2 - command.name().length()),
                            command.summary());
                }
                out.line();
            }
        }
        out.paragraph(
                "",
                "help COMMAND gives its options and an example, and set lists the settings. help WORD explains a word of a trace or a fault."
                        + (atPrompt ? " js switches to JavaScript and back. Ctrl-D leaves." : ""));
    }

    /** The settings would double the length of every page, so one line stands for them. */
    private static void explain(Text out, Definition command) {
        CommandSpec spec = command.spec();
        int width = Math.max(NARROWEST, Math.min(out.width(), USUAL_WIDTH));
        if (command.usage().sources() != Sources.NONE) {
            for (Setting setting : Setting.values()) {
                spec.remove(spec.findOption("--" + setting.key()));
            }
            spec.addOption(OptionSpec.builder("--SETTING")
                    .type(String.class)
                    .paramLabel("VALUE")
                    .description("Any that set lists, such as --runtime host.")
                    .build());
        }
        spec.usageMessage()
                .width(width)
                .longOptionsMaxWidth(24)
                .descriptionHeading("%n")
                .parameterListHeading("%n");
        spec.usageMessage()
                .optionListHeading(spec.positionalParameters().isEmpty() ? "%n" : "")
                .footerHeading("")
                .footer(new String[0]);
        out.lines("", new CommandLine(spec).setSeparator(" ").getUsageMessage(CommandLine.Help.Ansi.OFF));
        out.line().line("Example:");
        for (String line : command.usage().example()) {
            out.add("  ").line(Style.COMMAND, line);
        }
    }
}
