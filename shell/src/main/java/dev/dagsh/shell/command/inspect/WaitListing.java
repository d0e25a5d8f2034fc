package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.script.Statement;
import dev.dagsh.simulator.hazard.waits.WaitFinding;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What {@code check} says of one trouble with waits.
 *
 * @param note whether it fails only under {@code --strict}
 * @param fixes alternatives, each a line of commands
 */
record WaitListing(
        WaitFinding.Kind kind,
        boolean note,
        List<String> cycle,
        List<String> through,
        List<Integer> ranks,
        String message,
        List<String> fixes,
        @TextOnly String headline) {
    static WaitListing of(WaitFinding finding) {
        List<String> fixes = finding.cures().stream()
                .map(cure -> cure.edits().stream().map(WaitListing::command).collect(Collectors.joining("; ")))
                .toList();
        return new WaitListing(
                finding.kind(),
                finding.isNote(),
                finding.cycle(),
                finding.through(),
                finding.ranks(),
                String.join("\n", finding.sentences()),
                fixes,
                finding.headline());
    }

    private static String command(WaitFinding.Edit edit) {
        List<String> words = new ArrayList<>(List.of("edit"));
        for (TaskOption.Use use : edit.options()) {
            String option = "--" + use.option().key();
            words.addAll(
                    use.option().form() == TaskOption.Form.FLAG
                            ? List.of(option)
                            : use.text().startsWith("-")
                                    ? List.of(option + "=" + use.text())
                                    : List.of(option, use.text()));
        }
        boolean dashed = edit.task().startsWith("-");
        words.addAll(dashed ? words.size() : 1, dashed ? List.of("--", edit.task()) : List.of(edit.task()));
        return Statement.quote(words);
    }

    void write(Text out) {
        out.line()
                .add(
                        note ? Style.WARNING : Style.BAD,
                        note ? "note: " : kind == WaitFinding.Kind.INVALID_ARGUMENT ? "invalid-argument: " : "hang: ")
                .line(headline);
        message.lines().forEach(sentence -> out.paragraph("  ", sentence));
        if (note) {
            out.paragraph("  ", "With cores enough, a pending slot should not fill, so only --strict fails on this.");
        }
        if (ranks.size() > 1) {
            out.paragraph("  ", "The same holds on ranks " + Format.some(ranks, Format.NUMBER) + ".");
        }
        for (int i = 0; i < fixes.size(); i++) {
            out.add(i == 0 ? "  fix: " : "  or: ").line(Style.COMMAND, fixes.get(i));
        }
    }
}
