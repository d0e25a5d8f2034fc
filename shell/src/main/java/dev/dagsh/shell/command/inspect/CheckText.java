package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.command.inspect.CheckReport.Detail;
import dev.dagsh.shell.command.inspect.CheckReport.Group;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.hazard.Concern;
import dev.dagsh.simulator.hazard.Race;
import java.util.ArrayList;
import java.util.List;

/** A check as people read it: what fails it in full, and the rest in brief. */
final class CheckText {
    private static final int MOST_IN_FULL = 20;
    private static final int MOST_IN_BRIEF = 5;

    private final CheckReport report;
    private final Text out;

    CheckText(CheckReport report, Text out) {
        this.report = report;
        this.out = out;
    }

    void write() {
        headline();
        first(MOST_IN_FULL, report.waits()).forEach(wait -> wait.write(out));
        if (report.waits().size() > MOST_IN_FULL) {
            out.line()
                    .line(
                            Style.FAINT,
                            "... and " + (report.waits().size() - MOST_IN_FULL)
                                    + " more about waits; --json lists them");
        }
        if (report.notLookedAt() != null) {
            out.paragraph("", "Not looked at: " + report.notLookedAt() + ".");
        }
        races(Concern.HAZARD, report.hazardPairs());
        races(Concern.SUSPECT, report.suspectPairs());
        details(Detail.Kind.LOST_EDGE, report.lostEdges());
        details(Detail.Kind.ESCAPE, report.escapes());
        details(Detail.Kind.UNDECIDED, report.undecidedPairs());
        if (report.strict()) {
            races(Concern.UNCHECKED, otherUnchecked());
            races(Concern.NO_DEP, report.noDepPairs());
            details(Detail.Kind.UNRETAINED, report.unretained());
        } else if (otherUnchecked() > 0) {
            uncheckedInBrief(groups(Concern.UNCHECKED));
        } else if (report.noDepPairs() + report.unretained() > 0) {
            out.line(
                    Style.FAINT,
                    "--strict lists the pairs and tensors that the user took charge of, and fails on them.");
        }
    }

    private void headline() {
        List<String> grave = new ArrayList<>();
        count(grave, report.hangs(), "unsafe wait");
        count(grave, report.hazardPairs(), "hazard pair");
        count(grave, report.suspectPairs(), "suspect pair");
        count(grave, report.lostEdges(), "lost edge");
        count(grave, report.escapes(), "escape");
        List<String> rest = new ArrayList<>();
        count(rest, report.undecidedPairs(), "undecided pair");
        count(rest, otherUnchecked(), report.suspectPairs() > 0 ? "other unchecked pair" : "unchecked pair");
        count(rest, report.waits().size() - report.hangs(), "note");
        count(rest, report.noDepPairs(), "NO_DEP pair");
        count(rest, report.unretained(), "unretained tensor");
        if (!grave.isEmpty()) {
            out.add(Style.BAD, grave.get(0));
            rest.addAll(0, grave.subList(1, grave.size()));
        } else if (report.undecidedPairs() > 0) {
            out.add(Style.WARNING, "inconclusive: " + rest.remove(0));
        } else {
            out.add(Style.GOOD, "no hazards");
        }
        for (int i = 0; i < rest.size(); i++) {
            out.add((i == rest.size() - 1 ? " and " : ", ") + rest.get(i));
        }
        out.line(" in " + Text.count(report.tasks(), "task"));
    }

    private static void count(List<String> counts, long number, String noun) {
        if (number > 0) {
            counts.add(Text.count(number, noun));
        }
    }

    private long otherUnchecked() {
        return report.uncheckedPairs() - report.suspectPairs();
    }

    private List<Group> groups(Concern concern) {
        return (concern == Concern.NO_DEP ? report.noDepGroups() : report.groups())
                .stream().filter(group -> group.concern() == concern).toList();
    }

    private void races(Concern concern, long pairs) {
        long unlisted = pairs;
        for (Group group : first(MOST_IN_FULL, groups(concern))) {
            Race race = group.race();
            out.line()
                    .add(concern.isAtLeast(Concern.SUSPECT) ? Style.BAD : Style.WARNING, Spelling.of(concern) + ": ")
                    .line(group.kind() + " on " + group.tensor() + ", " + String.join(" then ", group.kernels()) + ", "
                            + Text.count(group.pairs(), "pair"));
            out.paragraph("  ", race + "." + (group.suspect() ? " Only one of them is in a manual scope." : ""));
            out.add("  fix: ").line(Style.COMMAND, group.fix());
            if (group.hazard() && race.lacksLookup() && !group.fix().startsWith("#")) {
                out.line("  or: tag that write of " + race.later().task().name() + " " + Tag.INOUT
                        + ", so that it waits for earlier writers");
            }
            unlisted -= group.pairs();
        }
        if (unlisted > 0) {
            out.line()
                    .line(
                            Style.FAINT,
                            "... " + Text.count(unlisted, "more pair") + " in smaller groups; --json lists them");
        }
    }

    private void details(Detail.Kind kind, long count) {
        List<Detail> listed = first(
                MOST_IN_FULL,
                report.details().stream()
                        .filter(detail -> detail.kind() == kind)
                        .toList());
        Style style = kind == Detail.Kind.LOST_EDGE || kind == Detail.Kind.ESCAPE ? Style.BAD : Style.WARNING;
        for (Detail detail : listed) {
            out.line()
                    .add(style, Spelling.of(kind) + ": ")
                    .line(detail.tensor() + ", " + detail.first() + " then " + detail.second());
            out.paragraph("  ", detail.message());
            if (detail.fix() != null) {
                out.add("  fix: ").line(Style.COMMAND, detail.fix());
            }
        }
        if (count > listed.size()) {
            out.line().line(Style.FAINT, "... and " + Text.number(count - listed.size()) + " more");
        }
    }

    private void uncheckedInBrief(List<Group> unchecked) {
        out.line()
                .paragraph(
                        "",
                        "Unchecked pairs are where the user took charge of the order, and kernels often touch less"
                                + " than they declare. --strict lists them with examples, and fails on them."
                                + (unchecked.size() > MOST_IN_BRIEF
                                        ? " The largest of " + Text.count(unchecked.size(), "group") + ":"
                                        : ""));
        Table table = new Table("pairs", "kind", "earlier", "later", "tensor").indented();
        for (Group group : first(MOST_IN_BRIEF, unchecked)) {
            table.row(
                    Text.number(group.pairs()),
                    group.kind(),
                    group.kernels().get(0),
                    group.kernels().get(1),
                    group.tensor());
        }
        out.table(table);
    }

    private static <T> List<T> first(int most, List<T> all) {
        return all.subList(0, Math.min(all.size(), most));
    }
}
