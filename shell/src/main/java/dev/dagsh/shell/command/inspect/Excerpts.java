package dev.dagsh.shell.command.inspect;

import dev.dagsh.kernel.Outcome;
import dev.dagsh.runtime.input.Printable;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import java.util.List;

/** Shows lines of source, with a stretch of each marked. */
final class Excerpts {
    /** Of a very long line, how many characters are shown on each side of the marked ones. */
    private static final int CONTEXT = 80;

    private Excerpts() {}

    static void write(List<Outcome.Excerpt> excerpts, Text out) {
        int last = excerpts.stream().mapToInt(Outcome.Excerpt::line).max().orElse(0);
        String margin = " ".repeat(2 + Integer.toString(last).length());
        String file = "";
        for (Outcome.Excerpt excerpt : excerpts) {
            if (!excerpt.file().equals(file)) {
                file = excerpt.file();
                out.add(Style.FAINT, margin + "--> ").line(file + ":" + excerpt.line() + ":" + excerpt.column());
            }
            String text = excerpt.text();
            int start = excerpt.column() - 1;
            int end = start + Math.min(excerpt.length(), CONTEXT);
            String before =
                    shown(start > CONTEXT ? "..." + text.substring(start - CONTEXT, start) : text.substring(0, start));
            String marked = shown(text.substring(start, end));
            String after = shown(
                    text.length() - end > CONTEXT ? text.substring(end, end + CONTEXT) + "..." : text.substring(end));
            String number = Integer.toString(excerpt.line());
            out.add(Style.FAINT, margin.substring(number.length()) + number + " | ")
                    .line((before + marked + after).stripTrailing());
            out.add(Style.FAINT, margin + " | ").add(" ".repeat(before.length()));
            out.line(Style.WARNING, ("^".repeat(Math.max(1, marked.length())) + " " + excerpt.label()).stripTrailing());
        }
    }

    private static String shown(String code) {
        return Printable.line(code.replace("\t", "    "));
    }
}
