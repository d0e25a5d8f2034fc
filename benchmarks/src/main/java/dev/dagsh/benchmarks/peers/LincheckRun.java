package dev.dagsh.benchmarks.peers;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.LincheckAssertionError;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;

/**
 * Lincheck's model checker on {@link HostThreads}, in a process of its own since it rewrites classes. It takes the
 * seconds to go on for, from the end of the first schedule, and prints JSON.
 */
final class LincheckRun {
    static final boolean DEFECT = Boolean.getBoolean("defect");

    /** Whether a thread waits on a monitor. Otherwise it polls, and Lincheck sees the loop and switches. */
    static final boolean MONITORS = Boolean.getBoolean("monitors");

    /** Fewer than the default of 10, which only wastes steps here. */
    private static final int POLLS_BEFORE_SWITCH = 3;

    /** When each schedule ended. Lincheck makes the objects under test itself, so they can reach only statics. */
    private static final List<Long> END_NANOS = Collections.synchronizedList(new ArrayList<>());

    private LincheckRun() {}

    /** Lincheck can be limited only by a count of schedules, so it runs on a thread that is left behind. */
    public static void main(String[] args) throws ExecutionException, InterruptedException {
        long patienceNanos = TimeUnit.SECONDS.toNanos(Long.parseLong(args[0]));
        FutureTask<Boolean> search = new FutureTask<>(LincheckRun::findsLostDependency);
        Thread thread = new Thread(search);
        thread.setDaemon(true);
        thread.start();
        while (!search.isDone() && (END_NANOS.isEmpty() || System.nanoTime() - END_NANOS.get(0) < patienceNanos)) {
            thread.join(100);
        }
        boolean found = search.isDone() && search.get();
        System.out.println(
                "{\"found\":" + found + ",\"schedules\":" + END_NANOS.size() + ",\"perSecond\":" + warmRate() + "}");
        System.exit(0);
    }

    private static boolean findsLostDependency() throws NoSuchMethodException {
        try {
            options().check(HostThreads.class);
            return false;
        } catch (LincheckAssertionError e) {
            if (!String.valueOf(e.getMessage()).contains(HostThreads.LOST_DEPENDENCY)) {
                throw e;
            }
            return true;
        }
    }

    static void countSchedule() {
        END_NANOS.add(System.nanoTime());
    }

    private static ModelCheckingOptions options() throws NoSuchMethodException {
        List<List<Actor>> threads = List.of(thread("orchestrator"), thread("scheduler"), thread("worker"));
        return new ModelCheckingOptions()
                .iterations(0)
                .addCustomScenario(new ExecutionScenario(List.of(), threads, List.of(), null))
                .invocationsPerIteration(Integer.MAX_VALUE)
                .addGuarantee(forClasses(HostSteps.class.getName()).allMethods().treatAsAtomic())
                .addGuarantee(
                        forClasses(LincheckRun.class.getName()).allMethods().ignore())
                .loopIterationsBeforeThreadSwitch(POLLS_BEFORE_SWITCH)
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
