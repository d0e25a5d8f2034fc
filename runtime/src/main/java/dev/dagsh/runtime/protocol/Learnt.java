package dev.dagsh.runtime.protocol;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that runs have learnt of one protocol. Its models share this, on any thread, and their cells number its parts. */
public final class Learnt {
    final Protocol protocol;
    final List<Automaton> automata = new ArrayList<>();
    final int firstOuter;
    final @Nullable Answers always;
    final @Nullable Answers atEnd;
    final Map<String, Answers> sometimes = new LinkedHashMap<>();
    final Numbering<List<StoreBuffer.Store>> queues = new Numbering<>(List.of(), queue -> 32L * queue.size());
    final Numbering<View> views = new Numbering<>(View.FIRST, View::bytes);
    final Numbering<History> histories = new Numbering<>(History.NONE, History::bytes);

    private final Map<MemoryModel, Coverage> coverage = new EnumMap<>(MemoryModel.class);

    /** Runs each actor's code up to its first operation. */
    public Learnt(Protocol protocol) {
        this.protocol = protocol;
        Code code = protocol.code();
        List<Code.Stop> stops = new ArrayList<>();
        int outer = Code.CLEAN;
        for (int actor = 0; actor < protocol.actors().size(); actor++) {
            Code.Turn turn = code.start(actor, outer);
            stops.add(turn.stop());
            outer = turn.outer();
        }
        firstOuter = outer;
        for (int actor = 0; actor < stops.size(); actor++) {
            Automaton automaton = new Automaton(code, actor, protocol.actors().get(actor), stops.get(actor), outer);
            automata.add(automaton);
            if (outer != Code.CLEAN && stops.get(actor).next().kind() != Operation.Kind.ASSERT) {
                automaton.requireSameStart(Code.CLEAN, outer);
                automaton.requireSameStart(outer, Code.CLEAN);
            }
        }
        always = protocol.always().map(Answers::new).orElse(null);
        atEnd = protocol.atEnd().map(Answers::new).orElse(null);
        protocol.sometimes().forEach((name, condition) -> sometimes.put(name, new Answers(condition)));
        for (MemoryModel model : MemoryModel.values()) {
            coverage.put(model, new Coverage(protocol));
        }
    }

    public boolean isOf(Protocol other) {
        return protocol.code().equals(other.code());
    }

    /** What runs under that memory model have met. */
    public Coverage coverage(MemoryModel model) {
        return Objects.requireNonNull(coverage.get(model));
    }

    /** Roughly, how much memory it takes. */
    public long bytes() {
        long bytes = protocol.code().bytes() + queues.bytes() + views.bytes() + histories.bytes();
        bytes += (always == null ? 0 : always.bytes()) + (atEnd == null ? 0 : atEnd.bytes());
        for (Automaton automaton : automata) {
            bytes += automaton.bytes();
        }
        for (Answers answers : sometimes.values()) {
            bytes += answers.bytes();
        }
        return bytes;
    }
}
