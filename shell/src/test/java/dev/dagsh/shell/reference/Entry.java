package dev.dagsh.shell.reference;

import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.shell.command.Commands;
import dev.dagsh.shell.definition.Definition;
import dev.dagsh.shell.definition.Section;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.definition.Vocabulary;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * A command as the generated files tell of it.
 *
 * @param options its own, without the settings
 */
record Entry(Definition command, List<String> paragraphs, List<Item> operands, List<Item> options) {
    static final List<Entry> ALL =
            Commands.table().all().stream().map(Entry::of).toList();

    /** The settings as options, which every command that takes a SOURCE has. */
    static final List<Item> SETTINGS = Arrays.stream(Setting.values())
            .map(setting -> new Item(
                    "--" + setting.key(),
                    "VALUE",
                    setting.description() + " Default: " + setting.initial() + ".",
                    Vocabulary.of(setting)))
            .toList();

    /** An option, or with an empty name an operand. A flag has an empty label. */
    record Item(String name, String label, String description, Vocabulary vocabulary) {
        static Item of(ArgSpec spec) {
            String description = String.join(" ", spec.description());
            String label = spec.paramLabel() + (spec.splitRegex().isEmpty() ? "" : ",...");
            return spec instanceof OptionSpec option
                    ? new Item(
                            option.longestName(),
                            Vocabulary.takesValue(option) ? label : "",
                            description,
                            Vocabulary.of(spec))
                    : new Item("", label, description, Vocabulary.of(spec));
        }

        String usage() {
            return (name + " " + label).strip();
        }

        /** The first sentence, without its full stop. */
        String brief() {
            return description.replaceFirst("\\.( .*)?$", "");
        }

        boolean takes(Vocabulary.Names names) {
            return vocabulary.names().contains(names);
        }
    }

    private static Entry of(Definition command) {
        CommandSpec spec = command.spec();
        List<String> settings = Arrays.stream(Setting.values())
                .map(setting -> "--" + setting.key())
                .toList();
        boolean takesSettings = command.usage().sources() != Sources.NONE;
        return new Entry(
                command,
                Arrays.stream(spec.usageMessage().description())
                        .map(line -> line.replace("%%", "%"))
                        .toList(),
                spec.positionalParameters().stream().map(Item::of).toList(),
                spec.options().stream()
                        .map(Item::of)
                        .filter(option -> !(takesSettings && settings.contains(option.name)))
                        .toList());
    }

    static List<Entry> in(Section section) {
        return ALL.stream().filter(entry -> entry.command.section() == section).toList();
    }

    /** The words that can follow {@code dagsh}, under the empty key, or a group's name, each with what it does. */
    static Map<String, Map<String, String>> wordsAfter() {
        Map<String, Map<String, String>> words = new LinkedHashMap<>();
        Map<String, String> first = words.computeIfAbsent("", unused -> new LinkedHashMap<>());
        for (Entry entry : ALL) {
            String[] parts = entry.name().split(" ", 2);
            if (parts.length == 1) {
                first.put(parts[0], entry.brief());
            } else {
                first.merge(parts[0], parts[1], (members, next) -> members + ", " + next);
                words.computeIfAbsent(parts[0], unused -> new LinkedHashMap<>()).put(parts[1], entry.brief());
            }
        }
        return words;
    }

    String name() {
        return command.name();
    }

    /** {@code map insert} as {@code map-insert}. */
    String slug() {
        return name().replace(' ', '-');
    }

    String brief() {
        return paragraphs.get(0).replaceFirst("\\.$", "");
    }

    boolean takesSettings() {
        return command.usage().sources() != Sources.NONE;
    }

    /** The known words of the first operand that has any, or the commands if it names one. */
    List<String> operandWords() {
        return operands.stream()
                .map(operand -> operand.takes(Vocabulary.Names.COMMANDS)
                        ? List.copyOf(wordsAfter().get("").keySet())
                        : operand.vocabulary.words())
                .filter(words -> !words.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    boolean takesFiles() {
        return operands.stream().anyMatch(operand -> operand.takes(Vocabulary.Names.FILES));
    }
}
