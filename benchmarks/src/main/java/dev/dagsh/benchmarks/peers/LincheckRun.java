package dev.dagsh.benchmarks.peers;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import java.util.ArrayList;
import java.util.List;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.LincheckAssertionError;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;

/**
 * Lincheck's model checker on {@link HostThreads}, in a process of its own since it rewrites classes. It takes the most
 * schedules to run, and prints JSON.
 */
final class LincheckRun {
    static final boolean DEFECT = Boolean.getBoolean("defect");

    /** When each schedule ended. Lincheck makes the objects under test itself, so they can reach only statics. */
    private static final List<Long> END_NANOS = new ArrayList<>();

    private LincheckRun() {}

    public static void main(String[] args) throws NoSuchMethodException {
        boolean found = false;
        try {
            options(Integer.parseInt(args[0])).check(HostThreads.class);
        } catch (LincheckAssertionError e) {
            found = String.valueOf(e.getMessage()).contains(HostThreads.LOST_DEPENDENCY);
            if (!found) {
                throw e;
            }
        }
        System.out.println(
                "{\"found\":" + found + ",\"schedules\":" + END_NANOS.size() + ",\"perSecond\":" + warmRate() + "}");
    }

    static void countSchedule() {
        END_NANOS.add(System.nanoTime());
    }

    private static ModelCheckingOptions options(int schedules) throws NoSuchMethodException {
        List<List<Actor>> threads = List.of(thread("orchestrator"), thread("scheduler"), thread("worker"));
        return new ModelCheckingOptions()
                .iterations(0)
                .addCustomScenario(new ExecutionScenario(List.of(), threads, List.of(), null))
                .invocationsPerIteration(schedules)
                .addGuarantee(forClasses(HostSteps.class.getName()).allMethods().treatAsAtomic())
                .addGuarantee(
                        forClasses(LincheckRun.class.getName()).allMethods().ignore())
                .loopIterationsBeforeThreadSwitch(Integer.getInteger("spins", 10))
                .verifier(EpsilonVerifier.class)
                .minimizeFailedScenario(false);
    }

    private static List<Actor> thread(String method) throws NoSuchMethodException {
        return List.of(new Actor(HostThreads.class.getMethod(method), List.of()));
    }

    /** Over the later half of the schedules, so that neither instrumenting nor warming up counts. */
    private static double warmRate() {
        int last = END_NANOS.size() - 1;
        int middle = last / 2;
        return (last - middle) * 1e9 / Math.max(1, END_NANOS.get(last) - END_NANOS.get(middle));
    }
}
