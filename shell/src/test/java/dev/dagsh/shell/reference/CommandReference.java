package dev.dagsh.shell.reference;

import dev.dagsh.shell.definition.Section;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** docs/commands.md */
final class CommandReference {
    private CommandReference() {}

    static String text() {
        StringBuilder index = new StringBuilder();
        StringBuilder pages = new StringBuilder();
        for (Section section : Section.values()) {
            String links = Entry.in(section).stream()
                    .map(entry -> "[" + entry.name() + "](#" + entry.slug() + ")")
                    .collect(Collectors.joining(", "));
            index.append("| " + section.title() + " | " + links + " |\n");
            pages.append("## " + section.title() + "\n\n");
            Entry.in(section).forEach(entry -> pages.append(page(entry)));
        }
        return Template.fill("markdown.in", index, pages, rows(Entry.SETTINGS));
    }

    private static String page(Entry entry) {
        StringBuilder page = new StringBuilder(
                "### " + entry.name() + "\n\n`" + entry.command().synopsis() + "`\n\n");
        page.append(escaped(String.join(" ", entry.paragraphs())) + "\n\n");
        List<Entry.Item> items = Stream.concat(entry.operands().stream(), entry.options().stream())
                .filter(item -> !item.name().equals("--json")
                        && !(entry.takesSettings() && item.usage().equals("SOURCE")))
                .toList();
        if (!items.isEmpty()) {
            page.append("| Argument | Meaning |\n| --- | --- |\n" + rows(items) + "\n");
        }
        return page + "```sh\n" + String.join("\n", entry.command().usage().example()) + "\n```\n\n";
    }

    private static String rows(List<Entry.Item> items) {
        return items.stream()
                .map(item -> "| `" + item.usage().replace("|", "\\|") + "` | " + escaped(item.description()) + " |\n")
                .collect(Collectors.joining());
    }

    private static String escaped(String text) {
        return text.replaceAll("[\\\\|*<`]", "\\\\$0");
    }
}
