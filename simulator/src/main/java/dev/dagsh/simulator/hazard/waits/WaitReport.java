package dev.dagsh.simulator.hazard.waits;

import dev.dagsh.runtime.capacity.Demand;
import dev.dagsh.runtime.capacity.Slot;
import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Ranks;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.routine.hbg.HostAccess;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.hazard.waits.Delays.Blocking;
import dev.dagsh.simulator.hazard.waits.Needs.Moment;
import dev.dagsh.simulator.hazard.waits.WaitFinding.Cure;
import dev.dagsh.simulator.hazard.waits.WaitFinding.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds all the ways in which a graph's waits can hang. What is the same on several ranks is found once. */
public final class WaitReport {
    /** Each waiter takes a walk of its rank's graph. */
    private static final long MOST_WAITERS_TIMES_TASKS = 500_000_000;

    private static final long MOST_TASKS_ON_ALL_RANKS = 10_000_000;

    /** To try a cure takes a whole analysis, and to find a cycle a search. */
    private static final int MOST_CURED = 8;

    private static final int MOST_CYCLES = 100;

    private final Graph graph;
    private final Settings settings;
    private final Needs needs;
    private final List<WaitFinding> findings = new ArrayList<>();

    /** The waiters that are on a cycle already found. */
    private final Set<String> told = new HashSet<>();

    private int cycles;

    private WaitReport(Plan plan, Settings settings) {
        this.settings = settings;
        graph = plan.graph();
        needs = needsOf(Ranks.plans(plan, settings), settings);
    }

    /** Those that fail come before the notes. */
    public static List<WaitFinding> of(Plan plan, Settings settings) {
        if (!plan.graph().hasWaits()) {
            return List.of();
        }
        WaitReport report = new WaitReport(plan, settings);
        report.findRefusals();
        if (!report.findings.isEmpty()) {
            return List.copyOf(report.findings);
        }
        report.findShortfalls();
        report.findSelfNeeds();
        plan.graph().tasks().forEach(task -> BarrierRules.check(task, settings).ifPresent(report.findings::add));
        report.findStarvation(Blocking.STRONG, Kind.STARVES);
        report.findStarvation(Blocking.WEAK_TOO, Kind.WEAK_CYCLE);
        return List.copyOf(report.findings);
    }

    /** Whether some wait can never end, or can only by a signal that was meant for a later one. */
    public static boolean hasHopelessWait(Plan plan, Settings settings) {
        WaitReport report = new WaitReport(plan, settings);
        report.findShortfalls();
        report.findSelfNeeds();
        return !report.findings.isEmpty()
                || plan.graph().tasks().stream().anyMatch(task -> BarrierRules.neverOpens(task, settings));
    }

    /** What could also hang such a graph, but is not looked at. */
    public static Optional<String> blindSpot(Plan plan, Settings settings) {
        if (settings.runtime() != RuntimeKind.TMR || !plan.graph().hasWaits()) {
            return Optional.empty();
        }
        boolean wraps = Ranks.plans(plan, settings).stream()
                .distinct()
                .map(own -> Demand.ofRun(own, RuntimeKind.TMR).rings())
                .anyMatch(rings -> IntStream.range(0, rings.size())
                        .anyMatch(ring -> fills(rings.get(ring).slots(), settings, ring)));
        return wraps
                ? Optional.of(
                        "whether a wait keeps the orchestrator from ring room that a later signal needs; sweep shows that")
                : Optional.empty();
    }

    private static boolean fills(List<Slot> slots, Settings settings, int ring) {
        return slots.size() >= settings.window(ring)
                || slots.stream().mapToDouble(Slot::bytes).sum() >= settings.heapBytes(ring)
                || slots.stream().mapToLong(Slot::producers).sum()
                        > settings.depPool(ring).orElse(Integer.MAX_VALUE);
    }

    static Needs needsOf(List<Plan> plans, Settings settings) {
        long walked = plans.stream()
                .distinct()
                .map(plan -> plan.graph().tasks())
                .mapToLong(tasks ->
                        tasks.size() * tasks.stream().filter(Task::hasWait).count())
                .sum();
        if (walked > MOST_WAITERS_TIMES_TASKS
                || plans.stream().mapToLong(plan -> plan.graph().tasks().size()).sum() > MOST_TASKS_ON_ALL_RANKS) {
            throw new BadInputException(
                    "the graph is past the limits for checking waits, 500,000,000 for waiters times tasks and 10,000,000 tasks on all ranks; check fewer layers or ranks");
        }
        Map<Plan, RankGraph> alike = new HashMap<>();
        return new Needs(plans.stream()
                .map(plan -> alike.computeIfAbsent(plan, own -> new RankGraph(own, settings)))
                .toList());
    }

    private void findRefusals() {
        Map<String, List<Integer>> ranksByError = new LinkedHashMap<>();
        for (int rank = 0; rank < needs.ranks.size() && settings.runtime() == RuntimeKind.HBG; rank++) {
            Fault refusal = HostAccess.refusal(needs.ranks.get(rank).run);
            if (refusal != null) {
                ranksByError
                        .computeIfAbsent(refusal.getMessage(), unused -> new ArrayList<>())
                        .add(rank);
            }
        }
        ranksByError.forEach((error, ranks) -> findings.add(new WaitFinding(
                Kind.INVALID_ARGUMENT,
                "hbg refuses a get or put",
                List.of(),
                List.of(),
                ranks,
                error.lines().toList(),
                List.of())));
    }

    private void findShortfalls() {
        for (List<Needs.Shortfall> alike : byWaiter(needs.shortfalls, Needs.Shortfall::waiter)) {
            Needs.Shortfall first = alike.get(0);
            String waiter = needs.name(first.waiter());
            String sender = needs.ranks.size() == 1 ? "the signals" : "the signals from rank " + first.sender();
            findings.add(new WaitFinding(
                    Kind.FALLS_SHORT,
                    "the signals for " + waiter + " fall short",
                    List.of(waiter),
                    List.of(),
                    ranksOf(alike.stream().map(Needs.Shortfall::waiter).toList()),
                    List.of(waiter + " waits for " + first.waiter().use() + ", but " + sender + " add up to "
                            + first.sent() + ". It always hangs."),
                    List.of()));
        }
    }

    private void findSelfNeeds() {
        Cycles found = needs.delays.cycles(Blocking.NONE);
        for (List<Moment> waits : onCycles(found, Needs.Kind.WAIT)) {
            List<Moment> cycle = newCycle(found, waits.get(0));
            if (cycle.isEmpty()) {
                continue;
            }
            CycleStory story = new CycleStory(needs, cycle);
            List<String> sentences = new ArrayList<>(story.sentences());
            boolean spare = cycle.stream().anyMatch(moment -> needs.haveSpareSignals.get(moment.number()));
            sentences.add(spare ? "It hangs, unless other signals make up the count." : "It always hangs.");
            findings.add(new WaitFinding(
                    Kind.NEEDS_ITSELF,
                    "the wait of " + needs.name(waits.get(0)) + " needs itself",
                    story.names(Needs.Kind.WAIT),
                    List.of(),
                    ranksOf(waits),
                    sentences,
                    List.of()));
        }
    }

    private void findStarvation(Blocking blocking, Kind kind) {
        Cycles found = needs.delays.cycles(blocking);
        Cures cures = new Cures(graph, settings, needs, found, blocking);
        for (List<Moment> holds : onCycles(found, Needs.Kind.HOLD)) {
            Moment hold = holds.get(0);
            List<Moment> cycle = newCycle(found, hold);
            if (cycle.isEmpty()) {
                continue;
            }
            CycleStory story = new CycleStory(needs, cycle);
            List<String> sentences = new ArrayList<>(story.sentences());
            int later = cures.signallers(hold).nextSetBit(hold.task() + 1);
            if (later >= 0) {
                sentences.add("An edge needs " + needs.name(hold.rank(), later) + " to be submitted before "
                        + needs.name(hold) + ".");
            }
            List<String> through = story.names(Needs.Kind.START);
            findings.add(new WaitFinding(
                    kind,
                    story.arrows(Needs.Kind.HOLD) + " through " + String.join(", ", through),
                    story.names(Needs.Kind.HOLD),
                    through,
                    ranksOf(holds),
                    sentences,
                    cycles <= MOST_CURED ? cures.of(holds) : List.<Cure>of()));
        }
    }

    private Collection<List<Moment>> onCycles(Cycles found, Needs.Kind kind) {
        return byWaiter(
                needs.all(kind).stream()
                        .filter(moment -> found.contain(moment.number()))
                        .toList(),
                moment -> moment);
    }

    /** A shortest cycle from there. It is empty if that waiter is on one that has been told of. */
    private List<Moment> newCycle(Cycles found, Moment start) {
        if (cycles == MOST_CYCLES || told.contains(needs.task(start).nameOnAnyRank())) {
            return List.of();
        }
        cycles++;
        List<Moment> cycle = needs.along(found.backFrom(start.number()));
        cycle.stream()
                .filter(moment -> moment.kind() == start.kind())
                .forEach(moment -> told.add(needs.task(moment).nameOnAnyRank()));
        return cycle;
    }

    private <T> Collection<List<T>> byWaiter(List<T> items, Function<T, Moment> moment) {
        return items.stream()
                .collect(Collectors.groupingBy(
                        item -> needs.task(moment.apply(item)).nameOnAnyRank(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    private static List<Integer> ranksOf(List<Moment> moments) {
        return moments.stream().map(Moment::rank).distinct().toList();
    }
}
