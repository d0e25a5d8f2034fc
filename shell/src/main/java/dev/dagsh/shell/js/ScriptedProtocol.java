package dev.dagsh.shell.js;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.protocol.Condition;
import dev.dagsh.runtime.protocol.Coroutine;
import dev.dagsh.runtime.protocol.MemoryModel;
import dev.dagsh.runtime.protocol.Operation;
import dev.dagsh.runtime.protocol.Protocol;
import dev.dagsh.shell.render.Json;
import dev.dagsh.simulator.scene.ProtocolScene;
import dev.dagsh.simulator.scene.ScriptRun;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A protocol whose actors are generators. */
final class ScriptedProtocol implements ProtocolScene.Source {
    private static final Operation.Kind[] KINDS = Operation.Kind.values();

    private final Journal journal;
    private final int call;
    private final Supplier<Protocol> protocol;

    ScriptedProtocol(Journal journal, int call, Supplier<Protocol> protocol) {
        this.journal = journal;
        this.call = call;
        this.protocol = protocol;
    }

    /** Reads what callbacks.js made of a definition. */
    static Protocol read(Realm realm, Value prepared) {
        Map<String, Long> cells = new LinkedHashMap<>();
        Value given = prepared.getMember("cells");
        given.getMemberKeys()
                .forEach(name -> cells.put(name, given.getMember(name).asLong()));
        Map<String, Supplier<Coroutine>> actors = new LinkedHashMap<>();
        for (String name : prepared.getMember("actors").getMemberKeys()) {
            Value actor = prepared.getMember("actors").getMember(name);
            actors.put(name, () -> new Generator(realm.callbacks(), name, actor));
        }
        return new Protocol(
                Spelling.choose("memoryModel", prepared.getMember("memoryModel").asString(), MemoryModel.values()),
                cells,
                actors,
                condition(realm, "always", prepared.getMember("always")),
                condition(realm, "finally", prepared.getMember("finally")));
    }

    private static @Nullable Condition condition(Realm realm, String name, Value prepared) {
        return prepared.isNull()
                ? null
                : new Predicate(
                        realm,
                        name,
                        prepared.getMember("holds"),
                        prepared.getMember("text").asString(),
                        prepared.getMember("closed").asBoolean());
    }

    @Override
    public Protocol get() {
        return protocol.get();
    }

    /** Of the code, and not of what it does: the same text with the same arguments makes the same protocol. */
    @Override
    public String hash() {
        ScriptRun run = journal.text();
        List<ScriptRun.Typed> typed =
                run.typed().stream().filter(input -> input.after() < call).toList();
        String all = Json.of(List.of(new TreeMap<>(run.files()), typed, run.args(), call));
        return "%016x".formatted(UUID.nameUUIDFromBytes(all.getBytes(UTF_8)).getLeastSignificantBits());
    }

    @Override
    public Journal script() {
        return journal;
    }

    @Override
    public int call() {
        return call;
    }

    private static final class Generator implements Coroutine {
        private static final String SLOWLY = "without a yield";

        private final Callbacks callbacks;
        private final String name;
        private final Value resume;
        private final Value accepts;

        Generator(Callbacks callbacks, String name, Value start) {
            this.callbacks = callbacks;
            this.name = name;
            Value functions = callbacks.call(name, SLOWLY, () -> start.execute());
            resume = functions.getArrayElement(0);
            accepts = functions.getArrayElement(1);
        }

        @Override
        public Operation resume(long result, boolean describe) {
            Value asked = callbacks.call(name, SLOWLY, () -> resume.execute(number(result), describe));
            if (asked.isNull()) {
                return Operation.FINISH;
            }
            return new Operation(
                    KINDS[asked.getArrayElement(0).asInt()],
                    asked.getArrayElement(1).asString(),
                    asked.getArrayElement(2).asLong(),
                    asked.getArrayElement(3).asLong(),
                    describe ? asked.getArrayElement(4).asString() : "",
                    describe ? callbacks.place(asked.getArrayElement(5)) : null);
        }

        @Override
        public boolean accepts(long value) {
            return callbacks
                    .call(name, "in the test of an until", () -> accepts.execute(number(value)))
                    .asBoolean();
        }
    }

    private record Predicate(Realm realm, String name, Value function, String text, boolean readsOnlyCells)
            implements Condition {
        @Override
        public boolean holds(ToLongFunction<String> cells) {
            Object reader = realm.function(cell -> number(cells.applyAsLong(cell[0].asString())));
            return realm.callbacks()
                    .call(name, "without returning", () -> function.execute(reader))
                    .asBoolean();
        }
    }

    /** JavaScript treats a foreign long as an object in some places, and never a double. */
    private static double number(long value) {
        return (double) value;
    }
}
