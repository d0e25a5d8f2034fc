package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.hazard.Verification;
import dev.dagsh.simulator.hazard.Verification.Link;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Compare a capture's TensorMap edges with those that dagsh infers from its arguments.",
            "On a built graph it shows the edges that defects and edits of the map have added or lost."
        })
@Usage(
        sources = Sources.ONE,
        example = {"tensor K --shape 16x16", "task A --out K", "task B --in K", "verify"})
final class VerifyCommand implements Action {
    private static final int MOST_LISTED = 10;

    record Verified(
            int derived,
            int missing,
            int extra,
            int optedOut,
            @TextOnly Verification found,
            @TextOnly Graph graph) implements Result {
        @Override
        public Verdict verdict() {
            return found.matches() ? Verdict.OK : Verdict.FOUND;
        }

        @Override
        public void text(Text out) {
            out.add(found.matches() ? Style.GOOD : Style.BAD, found.matches() ? "match: " : "mismatch: ")
                    .add(Text.count(derived, "TensorMap edge") + " derived, " + Text.number(missing) + " missing, "
                            + Text.number(extra) + " extra")
                    .line(optedOut == 0 ? "" : "; " + Text.count(optedOut, "manual-dep buffer") + " left out");
            list(out, "missing: the graph has these, and inference does not give them", found.missing());
            list(out, "extra: inference gives these, and the graph does not have them", found.extra());
        }

        private void list(Text out, String heading, List<Link> links) {
            if (links.isEmpty()) {
                return;
            }
            Table table = new Table("from", "to", "argument", "overlap").indented();
            for (Link link : links.subList(0, Math.min(links.size(), MOST_LISTED))) {
                table.row(
                        graph.label(link.from()),
                        graph.label(link.to()),
                        link.argument() < 0 ? "-" : link.argument(),
                        link.overlap() == null ? "-" : Spelling.of(link.overlap()));
            }
            out.line().line(heading).table(table);
            if (links.size() > MOST_LISTED) {
                out.line(Style.FAINT, "  ... " + Text.count(links.size() - MOST_LISTED, "more edge"));
            }
        }
    }

    @Override
    public Result run(Call call) {
        call.warnOfIdleDefects();
        call.warnIfEmpty();
        Verification found = Verification.of(call.graph(), call.settings());
        return new Verified(
                found.derived(), found.missing().size(), found.extra().size(), found.optedOut(), found, call.graph());
    }
}
