package dev.dagsh.shell.reference;

import dev.dagsh.runtime.input.Quoting;
import dev.dagsh.shell.definition.Vocabulary.Names;
import java.util.ArrayList;
import java.util.List;

/** completions/_dagsh */
final class ZshCompletion {
    private ZshCompletion() {}

    static String text() {
        StringBuilder choices = new StringBuilder();
        StringBuilder settings = new StringBuilder();
        for (Entry.Item setting : Entry.SETTINGS) {
            choices.append(setting.name().substring(2) + " '"
                    + String.join(" ", setting.vocabulary().words()) + "'\n");
            settings.append(option(setting)).append('\n');
        }
        StringBuilder groups = new StringBuilder();
        Entry.wordsAfter().forEach((group, words) -> {
            groups.append("'" + group + "') members=(\n");
            words.forEach((word, brief) -> groups.append("  " + Quoting.word(word + ":" + brief) + "\n"));
            groups.append(") ;;\n");
        });
        StringBuilder commands = new StringBuilder();
        for (Entry entry : Entry.ALL) {
            commands.append("'" + entry.name() + "') specs=(" + (entry.takesSettings() ? "$settings" : "") + "\n");
            entry.options().forEach(option -> commands.append("  " + option(option) + "\n"));
            commands.append("  " + operands(entry) + "\n) ;;\n");
        }
        return Template.fill("zsh.in", choices, settings, groups, commands);
    }

    private static String option(Entry.Item option) {
        String brief = "[" + option.brief().replaceAll("[\\[\\]:\\\\]", "\\\\$0") + "]";
        return Quoting.word(
                option.label().isEmpty()
                        ? option.name() + brief
                        : "*" + option.name() + "=" + brief + ":"
                                + option.label().replace(":", "\\:") + ":" + action(option));
    }

    private static String action(Entry.Item option) {
        String words = String.join(" ", option.vocabulary().words());
        if (!words.isEmpty()) {
            return option.vocabulary().list() ? "_sequence compadd - " + words : "(" + words + ")";
        }
        return option.takes(Names.FILES) ? "_files" : option.takes(Names.VARIATIONS) ? "_dagsh_vary" : " ";
    }

    private static String operands(Entry entry) {
        List<String> kinds = new ArrayList<>();
        if (!entry.operandWords().isEmpty()) {
            kinds.add("\"words:word:(" + String.join(" ", entry.operandWords()) + ")\"");
        }
        if (entry.takesFiles()) {
            kinds.add("files:file:_files");
        }
        return Quoting.word("*:operand: " + (kinds.isEmpty() ? "" : "_alternative " + String.join(" ", kinds)));
    }
}
