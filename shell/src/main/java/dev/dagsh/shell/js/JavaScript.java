package dev.dagsh.shell.js;

import static java.util.Objects.requireNonNull;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.Kernel;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.definition.Defines;
import dev.dagsh.shell.definition.Definition;
import dev.dagsh.shell.session.DumpedCode;
import dev.dagsh.shell.session.ExitRequest;
import dev.dagsh.shell.session.Session;
import dev.dagsh.shell.session.Source;
import dev.dagsh.shell.session.SourceKind;
import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.scene.ProtocolScene;
import dev.dagsh.simulator.scene.SceneScript;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JavaScript as a source, inline and at the prompt. GraalVM is not loaded until a script needs it. */
public final class JavaScript implements SourceKind, DumpedCode {
    private @Nullable Realms realms;
    private @Nullable Realm prompt;
    private @Nullable Recording typing;

    /** By its extension. A file without one of ours, such as a program with a shebang, is told by how it starts. */
    @Override
    public boolean accepts(Source source) {
        return source.hasExtension("js", "mjs")
                || (!source.hasExtension("dagsh", "json")
                        && Opening.PATTERN.matcher(source.head()).lookingAt());
    }

    @Override
    public void load(Session session, Source source, List<String> args) {
        run(session, new Script(source.name(), source.text(), source.file(), source.hasExtension("mjs")), args);
    }

    /** Runs the text of {@code -e}. */
    public void runInline(Session session, String code, List<String> args) {
        run(session, new Script("-e", code, null, false), args);
    }

    /**
     * Evaluates what was typed at the prompt, where variables live on from one call to the next.
     *
     * @return the value as people read it, or null if it is {@code undefined}
     * @throws ExitRequest if the code calls {@code exit}
     */
    public @Nullable String evaluate(Session session, String code) {
        Realm realm = prompt(session);
        return requireNonNull(typing).type(code, () -> realm.evaluate(code));
    }

    /** Whether the code stops short, so that the prompt should read another line. */
    public boolean isIncomplete(Session session, String code) {
        return prompt(session).isIncomplete(code);
    }

    /** The names that can follow a dotted path, or the global names if it is empty. Calls no function. */
    public List<String> members(Session session, List<String> path) {
        return prompt(session).members(path);
    }

    /** The command behind a function such as {@code map.insert}, or null. */
    public static @Nullable Definition command(Session session, String function) {
        return session.commands().all().stream()
                .filter(command -> HostFunctions.path(command).equals(function))
                .findFirst()
                .orElse(null);
    }

    /** The keys of a command's options object. */
    public static List<String> optionKeys(Definition command) {
        return command.spec().options().stream()
                .map(option -> Arguments.camelCase(option.longestName()))
                .filter(key -> !key.equals("json"))
                .toList();
    }

    @Override
    public Scene restore(Session session, String dump, SceneScript script, @Nullable Graph graph, Settings settings) {
        Rerun rerun = new Rerun(script.run(), dump, journal -> realms(session).create(journal));
        Integer protocol = script.protocol();
        if (protocol != null) {
            return new ProtocolScene(
                    new ScriptedProtocol(rerun, protocol, rerun::realm, () -> rerun.codeOf(protocol, "protocol")),
                    settings);
        }
        GraphBuilder builder = new GraphBuilder(requireNonNull(graph));
        for (Task task : graph.tasks()) {
            Integer call = script.kernels().get(task.name());
            if (call != null) {
                Kernel kernel = new ScriptedKernel(rerun, call, rerun::realm, () -> rerun.codeOf(call, "kernel"));
                builder.replace(task.toBuilder().kernel(kernel).build());
            }
        }
        return new GraphScene(builder.build(), settings);
    }

    /** Each script has globals and modules of its own, so that loading it twice does the same thing twice. */
    private void run(Session session, Script script, List<String> args) {
        Recording recording = new Recording(script, args, session.defines());
        try {
            realms(session).create(recording).run(script);
        } catch (ExitRequest exit) {
            if (exit.status() != 0) {
                throw exit;
            }
        }
        recording.text().files().values().forEach(session::noteScript);
    }

    private Realm prompt(Session session) {
        if (prompt == null || prompt.isClosed()) {
            typing = new Recording(null, List.of(), Defines.NONE);
            prompt = realms(session).create(typing);
        }
        return prompt;
    }

    private Realms realms(Session session) {
        if (realms == null) {
            realms = new Realms(session);
        }
        return realms;
    }

    private static final class Opening {
        static final Pattern PATTERN = Pattern.compile("(#!.*)?\\s*+(//|/\\*|[\"']use strict|[\\w.]++\\("
                + "|(import|export|const|let|var|function|class|async|await|for|while|if|try)\\b)");
    }
}
