package dev.dagsh.simulator.diagnose.dump;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Choice;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.simulator.format.capture.GraphJson;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.FaultReport.Involved;
import dev.dagsh.simulator.run.Prices;
import dev.dagsh.simulator.run.RunResult;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.run.replay.Schedule;
import dev.dagsh.simulator.run.replay.StepLine;
import dev.dagsh.simulator.scene.SceneScript;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a dump. Its keys may come in any order, and those that this version does not know are passed over. */
public final class DumpReader {
    // A tool that reorders keys can put the format after the choices or the state, far from the start.
    private static final Pattern START =
            Pattern.compile("(?is)\\s*\\{(\\s*\"(actors|alternatives|choices|state|lastSteps|graph)\"\\s*:\\s*\\["
                    + "|.*\"format\"\\s*:\\s*\"" + DumpWriter.FORMAT + "\")");

    private final Map<String, JsonValue> fields = new HashMap<>();
    private @Nullable Graph graph;
    private @Nullable IntList choices;
    private @Nullable IntList alternatives;
    private @Nullable List<Table> state;

    private DumpReader() {}

    /** Whether a text that starts so is a dump. */
    public static boolean recognises(String head) {
        return START.matcher(head).lookingAt();
    }

    /** Closes the text. {@code name} stands for it in messages. */
    public static Dump read(Reader text, String name) {
        return JsonReader.read(text, name, json -> {
            DumpReader reader = new DumpReader();
            json.forEachField(key -> reader.take(key.toLowerCase(Locale.ROOT), json));
            return reader.dump();
        });
    }

    private void take(String key, JsonReader json) {
        switch (key) {
            case "graph" -> graph = GraphJson.read(json);
            case "choices" -> choices = numbers(json);
            case "alternatives" -> alternatives = numbers(json);
            case "state" -> {
                List<Table> read = new ArrayList<>();
                json.forEachElement(() -> read.add(table(json.value())));
                state = read;
            }
            default -> fields.put(key, json.value());
        }
        if (key.equals("version") && get(key).asLong() != DumpWriter.VERSION) {
            throw new BadInputException("this dagsh reads dumps of version " + DumpWriter.VERSION + ", not "
                    + get(key).asLong() + "; a newer one may read it");
        }
    }

    private static IntList numbers(JsonReader json) {
        IntList read = new IntArrayList();
        json.forEachElement(() -> read.add(json.value().asInt()));
        return read;
    }

    private Dump dump() {
        if (!get("format").asString().equalsIgnoreCase(DumpWriter.FORMAT)) {
            throw new BadInputException("\"format\" must be \"" + DumpWriter.FORMAT + "\"");
        }
        get("version");
        SceneScript script = find("script", ScriptJson::read);
        List<String> actors = strings(get("actors"));
        RunResult result = result();
        return new Dump(
                script == null || script.protocol() == null ? present("graph", graph) : graph,
                script,
                GraphJson.readSettings(get("settings")),
                result,
                actors,
                schedule(actors.size(), result.steps()),
                get("fingerprint").asString(),
                present("state", state),
                get("lastSteps").asList(DumpReader::step));
    }

    private RunResult result() {
        Status status = Spelling.choose("status", get("status").asString(), Status.values());
        FaultReport fault = find("fault", this::fault);
        if ((status == Status.FAULT) != (fault != null)) {
            throw new BadInputException("\"status\" and \"fault\" disagree");
        }
        return new RunResult(
                status,
                find("seed", JsonValue::asLong),
                get("steps").asLong(),
                find("makespanUs", JsonValue::asDouble),
                get("tasks").get("total").asInt(),
                get("tasks").get("completed").asInt(),
                get("earlyDispatched").asInt(),
                fault);
    }

    private Schedule schedule(int actors, long steps) {
        IntList all = present("choices", choices);
        if (all.intStream().anyMatch(actor -> actor < 0 || actor >= actors)) {
            throw new BadInputException("each of \"choices\" must be a place in \"actors\", counted from 0");
        }
        boolean endsFairly = get("endsFairly").asBoolean();
        if (endsFairly ? all.size() > steps : all.size() != steps) {
            throw new BadInputException("there are " + all.size() + " \"choices\" for " + steps + " \"steps\"");
        }
        if (get("start").asInt() < Prices.Source.TIMED_START) {
            throw new BadInputException("\"start\" cannot be less than -1");
        }
        return new Schedule(
                get("start").asInt(),
                find("inherited", cells -> byKey(cells, JsonValue::asLong)),
                withAlternatives(all),
                endsFairly);
    }

    private IntList withAlternatives(IntList actors) {
        if (alternatives == null) {
            return actors;
        }
        if (alternatives.size() != actors.size()
                || alternatives.intStream().anyMatch(each -> each < 0 || each >= Choice.MOST_ALTERNATIVES)) {
            throw new BadInputException("\"alternatives\" must have a number from 0 to "
                    + (Choice.MOST_ALTERNATIVES - 1) + " for each of \"choices\"");
        }
        IntList all = new IntArrayList(actors.size());
        for (int step = 0; step < actors.size(); step++) {
            all.add(Choice.of(actors.getInt(step), alternatives.getInt(step)));
        }
        return all;
    }

    private FaultReport fault(JsonValue json) {
        return new FaultReport(
                Spelling.choose("kind of fault", json.get("kind").asString(), FaultKind.values()),
                json.get("message").asString(),
                json.get("actor").asString(),
                json.get("step").asLong(),
                Objects.requireNonNullElse(find("involves", DumpReader::involved), Involved.NOTHING));
    }

    private static Involved involved(JsonValue json) {
        return new Involved(
                strings(json.get("tasks")),
                strings(json.get("actors")),
                strings(json.get("cells")),
                json.get("steps").asList(JsonValue::asLong));
    }

    private static Table table(JsonValue json) {
        List<String> columns = strings(json.get("columns"));
        List<List<String>> rows = json.get("rows").asList(DumpReader::strings);
        if (columns.isEmpty() || rows.stream().anyMatch(row -> row.size() != columns.size())) {
            throw new BadInputException("a table needs columns, and in each row a value for each");
        }
        return new Table(json.get("title").asString(), columns, rows);
    }

    private static StepLine step(JsonValue json) {
        return new StepLine(
                json.get("step").asLong(),
                json.get("actor").asString(),
                json.get("action").asString(),
                strings(json.get("events")),
                strings(json.get("reads")),
                strings(json.get("writes")));
    }

    private static List<String> strings(JsonValue json) {
        return json.asList(JsonValue::asString);
    }

    private static <T> Map<String, T> byKey(JsonValue json, Function<JsonValue, T> reading) {
        Map<String, T> values = new LinkedHashMap<>();
        json.fields().forEach(field -> values.put(field.key(), reading.apply(field)));
        return Collections.unmodifiableMap(values);
    }

    private <T> @Nullable T find(String key, Function<JsonValue, T> reading) {
        JsonValue value = fields.get(key.toLowerCase(Locale.ROOT));
        return value == null ? null : reading.apply(value);
    }

    private JsonValue get(String key) {
        return present(key, fields.get(key.toLowerCase(Locale.ROOT)));
    }

    private static <T> T present(String key, @Nullable T value) {
        if (value == null) {
            throw new BadInputException("the dump has no \"" + key + "\"");
        }
        return value;
    }
}
