package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.Tag;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.script.Statement;
import dev.dagsh.simulator.hazard.Access;
import dev.dagsh.simulator.hazard.Race;
import dev.dagsh.simulator.hazard.RaceReport;
import java.util.List;

/** What {@code check} answers. */
record CheckReport(
        int tasks,
        long hazardPairs,
        long uncheckedPairs,
        List<Group> groups,
        @TextOnly boolean strict) implements Result {
    private static final int MOST_IN_FULL = 20;
    private static final int MOST_IN_BRIEF = 5;

    /** @param fix a command that orders the example pair */
    record Group(
            boolean hazard,
            Race.Kind kind,
            List<String> kernels,
            String tensor,
            long pairs,
            Example example,
            String fix,
            @TextOnly Race race) {}

    record Example(Side first, Side second, String region) {}

    record Side(String task, String tag, String view) {
        static Side of(Access access) {
            return new Side(
                    access.task().name(), access.tag().option(), access.view().toString());
        }
    }

    static CheckReport of(RaceReport report, boolean strict) {
        List<Group> groups = report.groups().stream().map(CheckReport::group).toList();
        return new CheckReport(report.tasks(), report.hazardPairs(), report.uncheckedPairs(), groups, strict);
    }

    private static Group group(RaceReport.Group group) {
        Race race = group.example();
        return new Group(
                group.hazard(),
                race.kind(),
                List.of(race.earlier().task().family(), race.later().task().family()),
                race.tensor().name(),
                group.pairs(),
                new Example(Side.of(race.earlier()), Side.of(race.later()), race.region()),
                fix(race.earlier().task().name(), race.later().task().name()),
                race);
    }

    private static String fix(String earlier, String later) {
        return Statement.quote(
                earlier.startsWith("-") || later.startsWith("-")
                        ? List.of("edit", "--after=" + earlier, "--", later)
                        : List.of("edit", later, "--after", earlier));
    }

    @Override
    public Verdict verdict() {
        return hazardPairs > 0 || (strict && uncheckedPairs > 0) ? Verdict.FOUND : Verdict.OK;
    }

    @Override
    public void text(Text out) {
        out.add(
                        hazardPairs == 0 ? Style.GOOD : Style.BAD,
                        hazardPairs == 0 ? "no hazards" : Text.count(hazardPairs, "hazard pair"))
                .add(uncheckedPairs == 0 ? "" : " and " + Text.count(uncheckedPairs, "unchecked pair"))
                .line(" in " + Text.count(tasks, "task"));
        inFull(out, groups.stream().filter(Group::hazard).toList(), hazardPairs);
        List<Group> unchecked = groups.stream().filter(group -> !group.hazard).toList();
        if (strict) {
            inFull(out, unchecked, uncheckedPairs);
        } else if (!unchecked.isEmpty()) {
            inBrief(out, unchecked);
        }
    }

    private static void inFull(Text out, List<Group> groups, long pairs) {
        long unlisted = pairs;
        for (Group group : groups.subList(0, Math.min(groups.size(), MOST_IN_FULL))) {
            Race race = group.race;
            out.line()
                    .add(group.hazard ? Style.BAD : Style.WARNING, group.hazard ? "hazard: " : "unchecked: ")
                    .line(group.kind + " on " + group.tensor + ", " + String.join(" then ", group.kernels) + ", "
                            + Text.count(group.pairs, "pair"));
            out.paragraph("  ", race + ".");
            out.add("  fix: ").line(Style.COMMAND, group.fix);
            if (group.hazard && race.lacksLookup()) {
                out.line("  or: tag that write of " + race.later().task().name() + " " + Tag.INOUT
                        + ", so that it waits for earlier writers");
            }
            unlisted -= group.pairs;
        }
        if (unlisted > 0) {
            out.line()
                    .line(
                            Style.FAINT,
                            "... " + Text.count(unlisted, "more pair") + " in smaller groups; --json lists them");
        }
    }

    private static void inBrief(Text out, List<Group> unchecked) {
        out.line()
                .paragraph(
                        "",
                        "Unchecked pairs are where the user took charge of the order, and kernels often touch less"
                                + " than they declare. --strict lists them with examples, and fails on them."
                                + (unchecked.size() > MOST_IN_BRIEF
                                        ? " The largest of " + Text.count(unchecked.size(), "group") + ":"
                                        : ""));
        Table table = new Table("pairs", "kind", "earlier", "later", "tensor").indented();
        for (Group group : unchecked.subList(0, Math.min(unchecked.size(), MOST_IN_BRIEF))) {
            table.row(Text.number(group.pairs), group.kind, group.kernels.get(0), group.kernels.get(1), group.tensor);
        }
        out.table(table);
    }
}
