package dev.dagsh.shell.definition;

import static java.util.Objects.requireNonNull;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** The commands, by name. */
public final class CommandTable {
    private final Map<String, Definition> byName = new LinkedHashMap<>();

    public CommandTable add(Section section, String name, Class<?> type) {
        byName.put(name, new Definition(section, name, type));
        return this;
    }

    public List<Definition> all() {
        return List.copyOf(byName.values());
    }

    /** The members of a group such as {@code map}, or nothing if the word names none. */
    public List<Definition> group(String word) {
        String prefix = word.toLowerCase(Locale.ROOT) + " ";
        return byName.values().stream()
                .filter(definition -> definition.name().startsWith(prefix))
                .toList();
    }

    /** The command that the first word or two name, in any letter case, or null. */
    public @Nullable Definition lookup(List<String> words) {
        Definition single = byName.get(words.get(0).toLowerCase(Locale.ROOT));
        if (single != null || words.size() == 1) {
            return single;
        }
        return byName.get((words.get(0) + " " + words.get(1)).toLowerCase(Locale.ROOT));
    }

    /** As {@link #lookup}, but refuses words that name no command. */
    public Definition find(List<String> words) {
        Definition definition = lookup(words);
        if (definition == null) {
            throw unknown(words);
        }
        return definition;
    }

    /** A new picocli model of the whole program, with a subcommand for each command. This takes a while. */
    public CommandSpec spec() {
        CommandSpec root = CommandSpec.create().name("dagsh");
        for (Definition definition : byName.values()) {
            int space = definition.name().indexOf(' ');
            CommandSpec parent =
                    space < 0 ? root : groupSpec(root, definition.name().substring(0, space));
            CommandSpec spec = definition.spec();
            parent.addSubcommand(spec.name(), spec);
        }
        return root;
    }

    private CommandSpec groupSpec(CommandSpec root, String name) {
        if (!root.subcommands().containsKey(name)) {
            CommandSpec group = CommandSpec.create().name(name);
            group.usageMessage().description("One of: " + String.join(", ", members(name)) + ".");
            root.addSubcommand(name, group);
        }
        return requireNonNull(root.subcommands().get(name)).getCommandSpec();
    }

    private List<String> members(String group) {
        return group(group).stream()
                .map(member -> member.name().substring(group.length() + 1))
                .toList();
    }

    private BadInputException unknown(List<String> words) {
        String first = words.get(0);
        List<String> members = members(first);
        if (!members.isEmpty()) {
            String hint = words.size() > 1 ? Spelling.suggest(words.get(1), members) : "";
            return new BadInputException(first + " needs one of " + String.join(", ", members) + hint);
        }
        List<String> names = new ArrayList<>();
        byName.keySet().forEach(name -> names.add(name.replaceFirst(" .*", "")));
        String hint = Spelling.suggest(first, names);
        return new BadInputException("unknown command '" + first + "'" + (hint.isEmpty() ? "; help lists them" : hint));
    }
}
