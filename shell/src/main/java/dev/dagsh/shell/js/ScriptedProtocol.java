package dev.dagsh.shell.js;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.protocol.CellNames;
import dev.dagsh.runtime.protocol.Code;
import dev.dagsh.runtime.protocol.MemoryModel;
import dev.dagsh.runtime.protocol.Protocol;
import dev.dagsh.shell.js.ScriptedCondition.Role;
import dev.dagsh.shell.render.Json;
import dev.dagsh.simulator.scene.ProtocolScene;
import dev.dagsh.simulator.scene.ScriptRun;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A protocol whose actors are generators. */
final class ScriptedProtocol implements ProtocolScene.Source {
    private final Journal journal;
    private final int call;
    private final Supplier<Realm> realm;
    private final Supplier<Value> prepared;
    private @Nullable Protocol protocol;
    private int epoch;

    /**
     * @param realm asked for only when the protocol is, as is the other
     * @param prepared what callbacks.js has made of the definition
     */
    ScriptedProtocol(Journal journal, int call, Supplier<Realm> realm, Supplier<Value> prepared) {
        this.journal = journal;
        this.call = call;
        this.realm = realm;
        this.prepared = prepared;
    }

    @Override
    public Protocol get() {
        Value definition = prepared.get();
        Realm home = realm.get();
        if (protocol == null || (epoch != home.callbacks().epoch() && !home.isClosed())) {
            protocol = home.visit(() -> read(home, definition));
            epoch = home.callbacks().epoch();
        }
        return protocol;
    }

    @Override
    public void forget() {
        realm.get().callbacks().renew();
    }

    private static Protocol read(Realm realm, Value prepared) {
        Map<String, Long> firstValues = new LinkedHashMap<>();
        Value given = prepared.getMember("cells");
        given.getMemberKeys()
                .forEach(name -> firstValues.put(name, given.getMember(name).asLong()));
        CellNames cells = new CellNames(firstValues);
        List<String> actors = List.copyOf(byName(prepared.getMember("actors")).keySet());
        Value atEnd = prepared.getMember("finally");
        boolean keepsResults =
                !atEnd.isNull() && atEnd.getMember("takesResults").asBoolean();
        ScriptedCode code = new ScriptedCode(realm.callbacks(), prepared, actors, cells, keepsResults);
        ScriptedCondition.Context context = new ScriptedCondition.Context(realm, code, prepared, cells);
        Map<String, Code.Condition> sometimes = new LinkedHashMap<>();
        byName(prepared.getMember("sometimes"))
                .forEach((name, goal) ->
                        sometimes.put(name, new ScriptedCondition(context, Role.GOAL, "sometimes." + name, goal)));
        return new Protocol(
                Spelling.choose("memoryModel", prepared.getMember("memoryModel").asString(), MemoryModel.values()),
                cells,
                actors,
                code,
                ScriptedCondition.of(context, Role.INVARIANT, "always"),
                ScriptedCondition.of(context, Role.END, "finally"),
                sometimes);
    }

    private static Map<String, Value> byName(Value list) {
        Map<String, Value> named = new LinkedHashMap<>();
        for (long i = 0; i < list.getArraySize(); i++) {
            named.put(list.getArrayElement(i).getMember("name").asString(), list.getArrayElement(i));
        }
        return named;
    }

    /** Of the code, and not of what it does: the same text with the same arguments and defines makes the same protocol. */
    @Override
    public String hash() {
        ScriptRun run = journal.text();
        List<ScriptRun.Typed> typed =
                run.typed().stream().filter(input -> input.after() < call).toList();
        String all = Json.of(List.of(new TreeMap<>(run.files()), typed, run.args(), call)) + journal.defines();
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
}
