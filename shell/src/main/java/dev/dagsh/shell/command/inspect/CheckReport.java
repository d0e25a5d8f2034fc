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
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code check} answers.
 *
 * @param uncheckedPairs the suspect pairs are among them
 * @param groups the hazards, the suspect pairs, and the other unchecked pairs
 * @param notLookedAt a way to hang that the check of the waits leaves out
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
        List<WaitListing> waits,
        @Nullable String notLookedAt,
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
                groups(graph, races, Concern.HAZARD, Concern.SUSPECT, Concern.UNCHECKED),
                groups(graph, races, Concern.NO_DEP),
                details,
                List.of(),
                null,
                strict);
    }

    /** With what another rank has, and this one lacks. What several ranks have in common counts once. */
    CheckReport and(CheckReport other) {
        List<Group> more = newGroups(groups, other.groups);
        List<Group> moreNoDep = newGroups(noDepGroups, other.noDepGroups);
        List<Detail> all = Stream.concat(details.stream(), other.details.stream())
                .distinct()
                .toList();
        return new CheckReport(
                tasks,
                Math.max(other.hazardPairs, hazardPairs + pairs(more, Group::hazard)),
                Math.max(other.uncheckedPairs, uncheckedPairs + pairs(more, group -> !group.hazard)),
                Math.max(other.suspectPairs, suspectPairs + pairs(more, Group::suspect)),
                Math.max(other.noDepPairs, noDepPairs + pairs(moreNoDep, group -> true)),
                count(all, Detail.Kind.ESCAPE),
                count(all, Detail.Kind.LOST_EDGE),
                count(all, Detail.Kind.UNRETAINED),
                Math.max(count(all, Detail.Kind.UNDECIDED), Math.max(undecidedPairs, other.undecidedPairs)),
                Stream.concat(groups.stream(), more.stream()).toList(),
                Stream.concat(noDepGroups.stream(), moreNoDep.stream()).toList(),
                all,
                waits,
                notLookedAt,
                strict);
    }

    private static List<Group> newGroups(List<Group> known, List<Group> others) {
        Set<Example> examples = known.stream().map(Group::example).collect(Collectors.toSet());
        return others.stream()
                .filter(group -> !examples.contains(group.example))
                .toList();
    }

    private static long pairs(List<Group> groups, Predicate<Group> test) {
        return groups.stream().filter(test).mapToLong(Group::pairs).sum();
    }

    private static int count(List<Detail> details, Detail.Kind kind) {
        return (int) details.stream().filter(detail -> detail.kind == kind).count();
    }

    CheckReport with(List<WaitListing> found, @Nullable String leftOut) {
        return new CheckReport(
                tasks,
                hazardPairs,
                uncheckedPairs,
                suspectPairs,
                noDepPairs,
                escapes,
                lostEdges,
                unretained,
                undecidedPairs,
                groups,
                noDepGroups,
                details,
                found,
                leftOut,
                strict);
    }

    /** The findings about waits that fail the check whether or not it is strict. */
    long hangs() {
        return waits.stream().filter(wait -> !wait.note()).count();
    }

    private static List<Group> groups(Graph graph, RaceReport races, Concern... concerns) {
        return Stream.of(concerns)
                .flatMap(concern -> races.groups(concern).stream())
                .map(group -> group(graph, group))
                .toList();
    }

    private static Group group(Graph graph, RaceReport.Group group) {
        Race race = group.example();
        return new Group(
                group.concern() == Concern.HAZARD,
                group.concern() == Concern.SUSPECT,
                race.kind(),
                List.of(race.earlier().task().family(), race.later().task().family()),
                race.tensor().name(),
                group.pairs(),
                new Example(Side.of(race.earlier()), Side.of(race.later()), race.region()),
                race.isWithCall(graph)
                        ? fixOfCall(race)
                        : fix(race.earlier().task().name(), race.later().task().name()),
                group.concern(),
                race);
    }

    /** No edit orders a get or a put, so this is a comment. */
    private static String fixOfCall(Race race) {
        return "# move " + race.later().task().name() + " before "
                + race.earlier().task().name() + "; or on tmr, submit a dummy before it with --after "
                + race.earlier().task().name() + " --inout " + race.tensor() + ", in an automatic scope";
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
        long always = hazardPairs + suspectPairs + escapes + lostEdges + hangs();
        if (always > 0 || (strict && uncheckedPairs + noDepPairs + unretained + waits.size() > 0)) {
            return Verdict.FOUND;
        }
        return undecidedPairs > 0 ? Verdict.INCONCLUSIVE : Verdict.OK;
    }

    @Override
    public void text(Text out) {
        new CheckText(this, out).write();
    }
}
