package dev.dagsh.shell.js;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.protocol.Protocol;
import dev.dagsh.shell.definition.Definition;
import dev.dagsh.shell.definition.Parameter;
import dev.dagsh.shell.definition.Request;
import dev.dagsh.shell.definition.Section;
import dev.dagsh.shell.definition.TakesKernel;
import dev.dagsh.shell.render.Channel;
import dev.dagsh.shell.render.Json;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.ExitRequest;
import dev.dagsh.shell.session.Session;
import dev.dagsh.shell.workspace.Workspace;
import dev.dagsh.simulator.format.files.TextFiles;
import dev.dagsh.simulator.format.files.WholeFile;
import dev.dagsh.simulator.scene.ProtocolScene;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/** All that Java offers to globals.js, which makes the scripts' globals out of it. */
final class HostFunctions {
    private static final int HIGHEST_STATUS = 255;
    private static final Pattern MANY_DIGITS = Pattern.compile("\\d{16}");

    private final Session session;
    private final Realm realm;
    private final Journal journal;

    HostFunctions(Session session, Realm realm, Journal journal) {
        this.session = session;
        this.realm = realm;
        this.journal = journal;
    }

    /** Where a command's function lives: {@code nextRun}, {@code map.insert}, {@code debug.step}. */
    static String path(Definition command) {
        String path = Arguments.camelCase(command.name()).replace(' ', '.');
        return command.section() == Section.DEBUG ? "debug." + path : path;
    }

    ProxyObject asObject() {
        Map<String, Object> commands = new LinkedHashMap<>();
        for (Definition command : session.commands().all()) {
            commands.put(path(command), realm.function(arguments -> call(command, arguments)));
        }
        Map<String, Object> host = new HashMap<>();
        host.put("commands", ProxyObject.fromMap(commands));
        host.put("args", ProxyArray.fromArray(journal.args().toArray()));
        host.put("defines", journal.defines());
        Surroundings surroundings = new Surroundings(journal);
        host.put("cwd", realm.function(unused -> surroundings.workingFolder()));
        host.put("random", realm.function(unused -> unforeseen("Math.random", surroundings::random)));
        host.put("date", realm.function(unused -> unforeseen("Date", surroundings::dateMillis)));
        host.put("elapsed", realm.function(unused -> unforeseen("performance.now", surroundings::elapsedMillis)));
        host.put("load", realm.function(arguments -> realm.load(arguments[0].asString())));
        host.put("write", realm.function(arguments -> prints() ? write(arguments) : null));
        host.put("table", realm.function(arguments -> prints() ? table(arguments) : null));
        host.put("readFile", realm.function(given -> outside("readFile", null, () -> readFile(given[0]))));
        host.put("writeFile", realm.function(given -> outside("writeFile", null, () -> writeFile(given))));
        host.put("protocol", realm.function(given -> protocol(given[0])));
        host.put("exit", realm.function(this::exit));
        return ProxyObject.fromMap(host);
    }

    /** Gives null; or the result's JSON, a function that makes its text, and whether an integer in it may be too large. */
    private @Nullable Object call(Definition command, Value[] arguments) {
        Value kernel = Arguments.kernel(arguments);
        Result[] result = {Result.NONE};
        int number = journal.currentCall();
        String json = outside(command.name(), kernel, () -> {
            Request request = request(command, arguments, kernel);
            result[0] = realm.command(makesOneRun(command), () -> session.execute(request, ""));
            return result[0] == Result.NONE ? null : Json.of(result[0]);
        });
        if (json == null) {
            return null;
        }
        ProxyExecutable text = realm.function(unused ->
                journal.see("format " + number, () -> Text.plain(result[0]).stripTrailing()));
        return ProxyArray.fromArray(json, text, MANY_DIGITS.matcher(json).find());
    }

    private static boolean makesOneRun(Definition command) {
        return command.section() == Section.DEBUG
                || List.of("dispatch", "replay").contains(command.name());
    }

    private double unforeseen(String function, DoubleSupplier value) {
        realm.withCallbacks(runs -> runs.requireNoRun(function));
        return value.getAsDouble();
    }

    private boolean prints() {
        return journal.isLive() && !realm.isMuted();
    }

    private Request request(Definition command, Value[] arguments, @Nullable Value kernel) {
        Request request = new Request(command, session.folder());
        Arguments.fill(request, arguments);
        if (kernel != null && request.command() instanceof TakesKernel task) {
            task.setKernel(new ScriptedKernel(journal, journal.currentCall(), () -> realm, () -> kernel));
        }
        return request;
    }

    private @Nullable Object protocol(Value definition) {
        Value prepared = realm.callbacks().glue.invokeMember("prepare", definition);
        return outside("protocol", prepared, () -> {
            Workspace workspace = session.workspace();
            ScriptedProtocol source = new ScriptedProtocol(journal, journal.currentCall(), () -> realm, () -> prepared);
            Protocol unused = source.get(); // A bad definition is refused here, and not in its first run.
            workspace.transaction(() -> {
                workspace.replace(new ProtocolScene(source, workspace.settings()));
                return Result.NONE;
            });
            return null;
        });
    }

    /** See {@link Journal#call}. */
    private @Nullable String outside(String name, @Nullable Value code, Supplier<@Nullable String> work) {
        realm.withCallbacks(runs -> runs.requireOutside(name));
        return journal.call(name, code, work);
    }

    private @Nullable Object write(Value... arguments) {
        boolean toError = arguments[1].asBoolean();
        (toError ? session.console().err() : session.console().out()).printData(arguments[0].asString());
        return null;
    }

    /** Takes the headings, and then the rows, each as an array of strings. */
    private @Nullable Object table(Value... arguments) {
        Value rows = arguments[1];
        Table table = new Table(Arguments.texts("a heading", arguments[0]));
        for (long i = 0; i < rows.getArraySize(); i++) {
            table.row(Arguments.texts("a cell", rows.getArrayElement(i)));
        }
        Channel out = session.console().out();
        out.print(out.text().table(table));
        return null;
    }

    private String readFile(Value name) {
        Path file = file(name);
        session.noteRead(file);
        return TextFiles.read(file);
    }

    private @Nullable String writeFile(Value... arguments) {
        if (!arguments[1].isString()) {
            throw new BadInputException("writeFile writes a string; JSON.stringify makes one of an object");
        }
        String text = arguments[1].asString();
        WholeFile.write(file(arguments[0]), text);
        return null;
    }

    private Object exit(Value... arguments) {
        realm.withCallbacks(runs -> runs.requireOutside("exit"));
        if (!journal.isLive()) {
            throw new BadInputException("it calls exit");
        }
        String status = Arguments.text("the status", arguments[0]);
        throw new ExitRequest((int) Quantities.integer("the status", status, 0, HIGHEST_STATUS));
    }

    private Path file(Value name) {
        return Parameter.path(Arguments.text("a file's name", name), session.folder());
    }
}
