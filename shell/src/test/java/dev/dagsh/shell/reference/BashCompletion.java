package dev.dagsh.shell.reference;

import dev.dagsh.shell.definition.Vocabulary.Names;
import java.util.Collection;
import java.util.List;

/** completions/dagsh.bash */
final class BashCompletion {
    private BashCompletion() {}

    static String text() {
        StringBuilder commands = new StringBuilder();
        StringBuilder values = new StringBuilder();
        Entry.wordsAfter()
                .forEach((group, words) ->
                        commands.append("'%s') words=%s group=1 ;;\n".formatted(group, quoted(words.keySet()))));
        for (Entry entry : Entry.ALL) {
            commands.append("'%s') options=%s%s%s%s ;;\n"
                    .formatted(
                            entry.name(),
                            quoted(names(entry.options())),
                            entry.takesSettings() ? "\" $settings\"" : "",
                            entry.operandWords().isEmpty() ? "" : " words=" + quoted(entry.operandWords()),
                            entry.takesFiles() ? " files=1" : ""));
            entry.options()
                    .forEach(option -> values.append(value("'" + entry.name() + " " + option.name() + "'", option)));
        }
        Entry.SETTINGS.forEach(setting -> values.append(value("*' " + setting.name() + "'", setting)));
        return Template.fill("bash.in", values, commands, "local settings=" + quoted(names(Entry.SETTINGS)));
    }

    private static String value(String pattern, Entry.Item option) {
        if (option.label().isEmpty()) {
            return "";
        }
        String words = option.vocabulary().words().isEmpty()
                ? ""
                : " words=" + quoted(option.vocabulary().words());
        return pattern + ")" + words + (option.takes(Names.FILES) ? " files=1" : "")
                + (option.takes(Names.VARIATIONS) ? " vary=1" : "") + " ;;\n";
    }

    private static List<String> names(List<Entry.Item> options) {
        return options.stream().map(Entry.Item::name).toList();
    }

    private static String quoted(Collection<String> words) {
        return "'" + String.join(" ", words) + "'";
    }
}
