package dev.dagsh.simulator.search.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.machine.ActorSet;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.simulator.run.Outcome;
import dev.dagsh.simulator.run.Run;
import dev.dagsh.simulator.run.Scene;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Every way in which a scene's runs can end: each kind of fault, and the shared cells of each run that is judged. */
record Endings(Set<FaultKind> faults, Set<LongList> judged) {
    private static final Limits ALLOW_ALL = new Limits(Long.MAX_VALUE, 1L << 30, EnumSet.allOf(FaultKind.class));

    private Endings() {
        this(EnumSet.noneOf(FaultKind.class), ConcurrentHashMap.newKeySet());
    }

    static Endings searched(Scene scene, Method method) {
        Endings endings = new Endings();
        Scene watched = new ModelScene(() -> endings.watch(scene.newModel()), scene.settings());
        Exploration found = Explorer.explore(watched, ALLOW_ALL, method, states -> {});
        assertThat(found.isProof()).isTrue();
        endings.faults.addAll(found.allowedFaults());
        return endings;
    }

    /** The reference, which shares no code with the search: every awake actor steps from a snapshot of every state. */
    static Endings byBruteForce(Scene scene) {
        Endings endings = new Endings();
        Run run = new Run(endings.watch(scene.newModel()), scene.settings());
        Memory memory = run.model().memory();
        run.reset(0);
        Map<LongList, List<LongList>> comesFrom = new HashMap<>(Map.of(key(memory), new ArrayList<>()));
        Deque<LongList> canEnd = new ArrayDeque<>();
        Deque<Memory.Snapshot> open = new ArrayDeque<>(List.of(memory.snapshot()));
        while (!open.isEmpty()) {
            Memory.Snapshot state = open.pop();
            memory.restore(state);
            LongList from = key(memory);
            ActorSet awake = memory.sleep().awake();
            for (int choice = awake.next(0); choice >= 0; ) {
                Outcome outcome = run.step(choice);
                if (outcome == null) {
                    comesFrom
                            .computeIfAbsent(key(memory), fresh -> {
                                open.push(memory.snapshot());
                                return new ArrayList<>();
                            })
                            .add(from);
                } else {
                    canEnd.add(from);
                    if (outcome.faultKind() != null) {
                        endings.faults.add(outcome.faultKind());
                    }
                }
                memory.restore(state);
                choice = nextChoice(choice, memory);
            }
        }
        while (!canEnd.isEmpty()) {
            List<LongList> earlier = comesFrom.remove(canEnd.pop());
            canEnd.addAll(earlier == null ? List.of() : earlier);
        }
        if (!comesFrom.isEmpty()) {
            endings.faults.add(FaultKind.LIVELOCK);
        }
        return endings;
    }

    /** For a memory that is back in the state from which that choice was just taken. */
    static int nextChoice(int choice, Memory memory) {
        int actor = Choice.actor(choice);
        return Choice.alternative(choice) + 1 < memory.alternatives().count()
                ? Choice.of(actor, Choice.alternative(choice) + 1)
                : memory.sleep().awake().next(actor + 1);
    }

    /** The cells that are not zero, and who is awake. */
    static LongList key(Memory memory) {
        LongList key = notZero(memory.copyCells());
        ActorSet awake = memory.sleep().awake();
        for (int actor = awake.next(0); actor >= 0; actor = awake.next(actor + 1)) {
            key.add(~actor);
        }
        return key;
    }

    private static LongList notZero(long[] cells) {
        LongList pairs = new LongArrayList();
        for (int address = 0; address < cells.length; address++) {
            if (cells[address] != 0) {
                pairs.add(address);
                pairs.add(cells[address]);
            }
        }
        return pairs;
    }

    private Model watch(Model model) {
        return (Model) Proxy.newProxyInstance(
                Model.class.getClassLoader(), new Class<?>[] {Model.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("judge")) {
                        long[] cells = model.memory().copyCells();
                        for (int local : model.memory().layout().locals()) {
                            cells[local] = 0;
                        }
                        judged.add(notZero(cells));
                    }
                    try {
                        return method.invoke(model, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
