package dev.dagsh.shell.reference;

import dev.dagsh.shell.definition.Vocabulary.Names;
import java.util.stream.Collectors;

/** completions/dagsh.fish */
final class FishCompletion {
    private FishCompletion() {}

    static String text() {
        StringBuilder choices = new StringBuilder();
        StringBuilder rules = new StringBuilder();
        Entry.wordsAfter()
                .forEach((group, words) -> words.forEach((word, brief) ->
                        rules.append(rule("__dagsh_just_after " + group, "-a " + word + " -d " + quoted(brief)))));
        for (Entry entry : Entry.ALL) {
            String condition = "__dagsh_in " + quoted(entry.name());
            if (entry.takesFiles()) {
                rules.append(rule(condition, "-F"));
            }
            if (!entry.operandWords().isEmpty()) {
                rules.append(rule(condition, "-a " + quoted(String.join(" ", entry.operandWords()))));
            }
            entry.options().forEach(option -> rules.append(rule(condition, option(option))));
        }
        String takeSettings = Entry.ALL.stream()
                .filter(Entry::takesSettings)
                .map(entry -> quoted(entry.name()))
                .collect(Collectors.joining(" "));
        for (Entry.Item setting : Entry.SETTINGS) {
            choices.append((setting.name().substring(2) + "= "
                                    + String.join(" ", setting.vocabulary().words()))
                            .strip() + " \\\n");
            rules.append(rule("__dagsh_takes_settings", option(setting)));
        }
        return Template.fill("fish.in", "__dagsh_in " + takeSettings, choices, rules);
    }

    private static String option(Entry.Item option) {
        String words = String.join(" ", option.vocabulary().words());
        String value;
        if (option.label().isEmpty()) {
            value = "";
        } else if (!words.isEmpty()) {
            value = " -x -a " + quoted(option.vocabulary().list() ? "(__dagsh_list " + words + ")" : words);
        } else {
            value = option.takes(Names.FILES)
                    ? " -r -F"
                    : option.takes(Names.VARIATIONS) ? " -x -a '(__dagsh_vary)'" : " -x";
        }
        return "-l " + option.name().substring(2) + value + " -d " + quoted(option.brief());
    }

    private static String rule(String condition, String offer) {
        return "complete -c dagsh -n \"" + condition.strip() + "\" " + offer + "\n";
    }

    private static String quoted(String text) {
        return "'" + text.replaceAll("['\\\\]", "\\\\$0") + "'";
    }
}
