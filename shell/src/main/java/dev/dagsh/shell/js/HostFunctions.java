package dev.dagsh.shell.js;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.shell.definition.Definition;
import dev.dagsh.shell.definition.Parameter;
import dev.dagsh.shell.definition.Request;
import dev.dagsh.shell.definition.Section;
import dev.dagsh.shell.render.Channel;
import dev.dagsh.shell.render.Json;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.ExitRequest;
import dev.dagsh.shell.session.Session;
import dev.dagsh.simulator.files.TextFiles;
import dev.dagsh.simulator.files.WholeFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/** All that Java offers to globals.js, which makes the scripts' globals out of it. */
final class HostFunctions {
    private static final int HIGHEST_STATUS = 255;

    private final Session session;
    private final Realm realm;

    HostFunctions(Session session, Realm realm) {
        this.session = session;
        this.realm = realm;
    }

    /** Where a command's function lives: {@code nextRun}, {@code map.insert}, {@code debug.step}. */
    static String path(Definition command) {
        String path = Arguments.camelCase(command.name()).replace(' ', '.');
        return command.section() == Section.DEBUG ? "debug." + path : path;
    }

    ProxyObject asObject(List<String> args) {
        Map<String, Object> commands = new LinkedHashMap<>();
        for (Definition command : session.commands().all()) {
            commands.put(path(command), realm.function(arguments -> call(command, arguments)));
        }
        Map<String, Object> host = new HashMap<>();
        host.put("commands", ProxyObject.fromMap(commands));
        host.put("args", ProxyArray.fromArray(args.toArray()));
        host.put("cwd", Path.of("").toAbsolutePath().toString());
        host.put("load", realm.function(arguments -> realm.load(arguments[0].asString())));
        host.put("write", realm.function(this::write));
        host.put("table", realm.function(this::table));
        host.put("readFile", realm.function(arguments -> TextFiles.read(file(arguments[0]))));
        host.put("writeFile", realm.function(this::writeFile));
        host.put("exit", realm.function(HostFunctions::exit));
        return ProxyObject.fromMap(host);
    }

    /** Gives null, or the result's JSON and a function that makes its text. */
    private @Nullable Object call(Definition command, Value[] arguments) {
        Request request = new Request(command, session.folder());
        Arguments.fill(request, arguments);
        Result result = session.execute(request, "");
        if (result == Result.NONE) {
            return null;
        }
        ProxyExecutable text = realm.function(unused -> Text.plain(result).stripTrailing());
        return ProxyArray.fromArray(Json.of(result), text);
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

    private @Nullable Object writeFile(Value... arguments) {
        if (!arguments[1].isString()) {
            throw new BadInputException("writeFile writes a string; JSON.stringify makes one of an object");
        }
        String text = arguments[1].asString();
        WholeFile.write(file(arguments[0]), text);
        return null;
    }

    private static Object exit(Value... arguments) {
        String status = Arguments.text("the status", arguments[0]);
        throw new ExitRequest((int) Quantities.integer("the status", status, 0, HIGHEST_STATUS));
    }

    private Path file(Value name) {
        return Parameter.path(Arguments.text("a file's name", name), session.folder());
    }
}
