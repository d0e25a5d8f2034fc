package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.shell.script.Statement;
import dev.dagsh.simulator.hazard.Access;
import dev.dagsh.simulator.hazard.Concern;
import dev.dagsh.simulator.hazard.GraphCheck;
import dev.dagsh.simulator.hazard.LateUse;
import dev.dagsh.simulator.hazard.Race;
import dev.dagsh.simulator.hazard.RaceReport;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code check} answers.
 *
 * @param uncheckedPairs the suspect pairs are among them
 * @param groups the hazards, the suspect pairs, and the other unchecked pairs
 */
record CheckReport(
        int tasks,
        long hazardPairs,
        long uncheckedPairs,
        long suspectPairs,
        long noDepPairs,
        int escapes,
        int lostEdges,
        int unretained,
        long undecidedPairs,
        List<Group> groups,
        List<Group> noDepGroups,
        List<Detail> details,
        @TextOnly boolean strict)
        implements Result {
    /** @param fix a command that orders the example pair */
    record Group(
            boolean hazard,
            boolean suspect,
            Race.Kind kind,
            List<String> kernels,
            String tensor,
            long pairs,
            Example example,
            String fix,
            @TextOnly Concern concern,
            @TextOnly Race race) {}

    record Example(Side first, Side second, String region) {}

    record Side(String task, String tag, String view) {
        static Side of(Access access) {
            return new Side(
                    access.task().name(), access.tag().option(), access.view().toString());
        }
    }

    /** A finding that is not a group of races. An escape has no fix, since it takes a change of scopes. */
    record Detail(
            Kind kind,
            String first,
            String second,
            String tensor,
            String message,
            @Nullable String fix) {
        enum Kind {
            LOST_EDGE,
            ESCAPE,
            UNRETAINED,
            UNDECIDED
        }
    }

    static CheckReport of(Graph graph, GraphCheck found, boolean strict) {
        RaceReport races = found.races();
        List<Detail> details = Stream.of(
                        found.lostEdges().stream().map(CheckReport::lostEdge),
                        found.escapes().stream().map(CheckReport::escape),
                        found.unretained().stream().map(CheckReport::unretained),
                        races.undecided().stream().map(CheckReport::undecided))
                .flatMap(ofOneKind -> ofOneKind.limit(RaceReport.MAX_GROUPS))
                .toList();
        return new CheckReport(
                graph.tasks().size(),
                races.pairs(Concern.HAZARD),
                races.pairs(Concern.SUSPECT) + races.pairs(Concern.UNCHECKED),
                races.pairs(Concern.SUSPECT),
                races.pairs(Concern.NO_DEP),
                found.escapes().size(),
                found.lostEdges().size(),
                found.unretained().size(),
                races.undecidedPairs(),
                groups(races, Concern.HAZARD, Concern.SUSPECT, Concern.UNCHECKED),
                groups(races, Concern.NO_DEP),
                details,
                strict);
    }

    private static List<Group> groups(RaceReport races, Concern... concerns) {
        return Stream.of(concerns)
                .flatMap(concern -> races.groups(concern).stream())
                .map(CheckReport::group)
                .toList();
    }

    private static Group group(RaceReport.Group group) {
        Race race = group.example();
        return new Group(
                group.concern() == Concern.HAZARD,
                group.concern() == Concern.SUSPECT,
                race.kind(),
                List.of(race.earlier().task().family(), race.later().task().family()),
                race.tensor().name(),
                group.pairs(),
                new Example(Side.of(race.earlier()), Side.of(race.later()), race.region()),
                fix(race.earlier().task().name(), race.later().task().name()),
                group.concern(),
                race);
    }

    private static Detail lostEdge(Edge edge) {
        String message = edge.to() + " should wait for " + edge.from() + ", but a map edit has removed that entry.";
        String tensor = String.valueOf(edge.tensor());
        return new Detail(Detail.Kind.LOST_EDGE, edge.from(), edge.to(), tensor, message, fix(edge.from(), edge.to()));
    }

    private static Detail escape(LateUse use) {
        String message = use.user().label() + " names " + use.tensor() + " after the scope of its creator "
                + use.creator().label() + " has ended, so tmr may have freed it. End that scope later, or allocate "
                + use.tensor() + " in an outer one.";
        return new Detail(
                Detail.Kind.ESCAPE,
                use.creator().name(),
                use.user().name(),
                use.tensor().name(),
                message,
                null);
    }

    private static Detail unretained(LateUse use) {
        String creator = use.creator().name();
        String user = use.user().name();
        String message = user + " uses " + use.tensor() + " in a manual scope, with no edge from its creator " + creator
                + ". So tmr may free it before " + user + " has finished.";
        return new Detail(Detail.Kind.UNRETAINED, creator, user, use.tensor().name(), message, fix(creator, user));
    }

    private static Detail undecided(Race race) {
        String first = race.earlier().task().name();
        String second = race.later().task().name();
        String message = race + ". Their strides are too unrelated to tell within the overlap test's budget.";
        return new Detail(Detail.Kind.UNDECIDED, first, second, race.tensor().name(), message, fix(first, second));
    }

    static String fix(String earlier, String later) {
        return Statement.quote(
                earlier.startsWith("-") || later.startsWith("-")
                        ? List.of("edit", "--after=" + earlier, "--", later)
                        : List.of("edit", later, "--after", earlier));
    }

    @Override
    public Verdict verdict() {
        long always = hazardPairs + suspectPairs + escapes + lostEdges;
        if (always > 0 || (strict && uncheckedPairs + noDepPairs + unretained > 0)) {
            return Verdict.FOUND;
        }
        return undecidedPairs > 0 ? Verdict.INCONCLUSIVE : Verdict.OK;
    }

    @Override
    public void text(Text out) {
        new CheckText(this, out).write();
    }
}
