package dev.dagsh.simulator.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Runner;
import dev.dagsh.simulator.run.Scene;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A sweep that never takes a branch says nothing about it. These are the branches that are easiest to miss. */
class RareBranchesTest {
    private static final int LONGEST_PATH = 6;
    private static final Map<String, Set<String>> PATHS = new HashMap<>();

    @ParameterizedTest(name = "{1} on {0}")
    @CsvSource(delimiter = '|', textBlock = """
            hbg tmr | a late stager rings its own cores | check-released take-back-cores ring
            hbg tmr | a partly staged task is queued as ready | ring check-unclaimed push-ready
            hbg tmr | a claim is lost and tried again | claim-blocks read-next-block claim-blocks
            hbg tmr | an offer does not fit | push-early withdraw-offer
            hbg tmr | a batch outlasts the room | return-unplaced
            hbg tmr | a ready cohort is placed alone | pop-cohort check-no-drain read-next-block claim-blocks
            hbg tmr | an early cohort is placed alone | add-staged-cores store-own-running-cores
            hbg tmr | a drain places a cohort | count-room say-go
            hbg tmr | a drain retries | await-news retry-drain
            hbg tmr | the race for the drain is lost | claim-drain return-ready-cohort
            hbg tmr | an owner gives up and routes the cohort | give-up-ownership return-ready-cohort
            hbg tmr | an owner gives up and pushes it back | recheck-staging return-early-cohort
            hbg tmr | a promotion rings | count-promoted read-running-cores read-staged-cores check-cohort-released take-latch ring
            hbg tmr | a coordinator rings | close-drain read-running-cores read-staged-cores check-cohort-released take-latch ring
            hbg tmr | a releaser rings a cohort | ring set-ready-flag
            hbg tmr | a deferred task completes | read-wait-entry remove-wait-entry
            hbg     | a waiter meets a seal | join-list read-progress
            tmr     | the orchestrator waits for the tail | reserve-room reserve-room
            tmr     | a ring's lock is missed | try-ring-lock set-pending-bit
            tmr     | an idle scheduler reclaims | clear-pending-bit retire-if-consumed retire-if-consumed
            tmr     | the wiring offers a task | finish-early-count begin-staging
            host    | a consumer is made ready by its producer | release-consumer push-ready
            host    | a consumed task erases its entries | consume erase-entries
            """)
    void sweepsReach(String runtimes, String branch, String steps) {
        for (String runtime : runtimes.split(" ", -1)) {
            assertThat(PATHS.computeIfAbsent(runtime, RareBranchesTest::pathsTaken)
                            .contains(steps))
                    .as("%s on %s", branch, runtime)
                    .isTrue();
        }
    }

    /** Every short sequence of steps that some one actor took. */
    private static Set<String> pathsTaken(String runtime) {
        Set<List<String>> longest = new HashSet<>();
        record(new Runner(rivalCohorts(runtime)), 0, 300, longest);
        record(new Runner(stagedConsumer(runtime)), 0, 100, longest);
        for (int graph = 0; graph < 120; graph++) {
            record(new Runner(GeneratedScene.of(graph, runtime)), 3 * graph, 3, longest);
        }
        Set<String> paths = new HashSet<>();
        for (List<String> path : longest) {
            for (int from = 0; from < path.size(); from++) {
                paths.add(String.join(" ", path.subList(from, path.size())));
            }
        }
        return paths;
    }

    /** Two early cohorts that each need the whole chip, while H holds one of its AICs. */
    private static Scene rivalCohorts(String runtime) {
        GraphBuilder graph = new GraphBuilder();
        graph.submit(Task.builder("H").on(Shape.AIC).build());
        graph.submit(Task.builder("P").earlyResolve(true).build());
        for (String name : List.of("C", "D")) {
            graph.submit(Task.builder(name)
                    .after("P")
                    .on(Shape.AIC)
                    .blocks(2)
                    .syncStart(true)
                    .build());
        }
        return new GraphScene(
                graph.build(), Settings.DEFAULT.with(Setting.RUNTIME, runtime).with(Setting.CLUSTERS, "2"));
    }

    /** C is staged by one scheduler while P, which another may complete, runs. */
    private static Scene stagedConsumer(String runtime) {
        GraphBuilder graph = new GraphBuilder();
        graph.submit(Task.builder("P").earlyResolve(true).build());
        graph.submit(Task.builder("C").after("P").blocks(4).build());
        return new GraphScene(
                graph.build(), Settings.DEFAULT.with(Setting.RUNTIME, runtime).with(Setting.CLUSTERS, "2"));
    }

    private static void record(Runner runner, int firstSeed, int runs, Set<List<String>> paths) {
        Map<Actor, Deque<String>> recent = new HashMap<>();
        runner.setObserver((number, step) -> {
            Actor actor = runner.model().actors().get(number);
            Deque<String> path = recent.computeIfAbsent(actor, unused -> new ArrayDeque<>());
            path.addLast(actor.nextStep());
            if (path.size() > LONGEST_PATH) {
                path.removeFirst();
            }
            paths.add(List.copyOf(path));
        });
        for (int seed = firstSeed; seed < firstSeed + runs; seed++) {
            recent.clear();
            runner.seeded(seed);
        }
    }
}
