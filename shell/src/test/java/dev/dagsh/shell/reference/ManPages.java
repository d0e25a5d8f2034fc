package dev.dagsh.shell.reference;

import dev.dagsh.shell.definition.Section;
import java.util.List;
import java.util.Locale;

/** man/man1, in roff. The pages have no date, so that they change only with the commands. */
final class ManPages {
    private ManPages() {}

    static String overview() {
        StringBuilder commands = new StringBuilder();
        for (Section section : Section.values()) {
            commands.append(".SS " + escaped(section.title()) + "\n");
            for (Entry entry : Entry.in(section)) {
                commands.append(".TP\n.BR " + escaped("dagsh-" + entry.slug()) + " (1)\n"
                        + escaped(entry.paragraphs().get(0)) + "\n");
            }
        }
        return Template.fill("man.in", commands, items(Entry.SETTINGS));
    }

    static String page(Entry entry) {
        String title = escaped("dagsh-" + entry.slug());
        StringBuilder page = new StringBuilder(".\\\" Generated from the commands: see docs/install.md.\n");
        page.append(".TH " + title.toUpperCase(Locale.ROOT) + " 1 \"\" dagsh \"dagsh manual\"\n.nh\n.ad l\n");
        page.append(".SH NAME\n" + title + " \\- " + escaped(entry.brief()) + "\n");
        page.append(".SH SYNOPSIS\n.B dagsh\n" + escaped(entry.command().synopsis()) + "\n.SH DESCRIPTION\n");
        page.append(String.join(
                        "\n.PP\n",
                        entry.paragraphs().stream().map(ManPages::escaped).toList()) + "\n");
        page.append(items(entry.operands()));
        if (!entry.options().isEmpty() || entry.takesSettings()) {
            page.append(".SH OPTIONS\n" + items(entry.options()));
        }
        if (entry.takesSettings()) {
            page.append(".TP\n.B \\-\\-SETTING VALUE\nAny setting of\n.BR dagsh (1),\nfor this command only.\n");
        }
        page.append(".SH EXAMPLE\nAt the prompt, or in a script:\n.PP\n.RS 4\n.EX\n");
        for (String line : entry.command().usage().example()) {
            page.append(escaped(line) + "\n");
        }
        return page + ".EE\n.RE\n.SH SEE ALSO\n.BR dagsh (1)\n";
    }

    private static String items(List<Entry.Item> items) {
        StringBuilder list = new StringBuilder();
        items.forEach(item ->
                list.append(".TP\n\\fB" + escaped(item.usage()) + "\\fR\n" + escaped(item.description()) + "\n"));
        return list.toString();
    }

    /** Keeps hyphens and quotes as they are typed, and a line from being read as a request. */
    private static String escaped(String text) {
        String escaped = text.replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("\"", "\\(dq");
        return escaped.startsWith(".") ? "\\&" + escaped : escaped;
    }
}
