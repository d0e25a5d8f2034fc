package dev.dagsh.shell.js;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.definition.Defines;
import dev.dagsh.shell.render.Json;
import dev.dagsh.shell.session.PlacedRefusal;
import dev.dagsh.shell.session.ScriptFailure;
import dev.dagsh.simulator.scene.ScriptRun;
import dev.dagsh.simulator.scene.ScriptRun.Answer;
import dev.dagsh.simulator.scene.ScriptRun.Typed;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The journal of a script that runs for the first time. */
final class Recording implements Journal {
    private static final int MOST_MEBIBYTES = 32;
    private static final int BYTES_PER_ANSWER = 64;

    private final @Nullable Script main;
    private final List<String> args;
    private final String defines;
    private final Imports imports;
    private final List<Typed> typed = new ArrayList<>();
    private final List<Answer> answers = new ArrayList<>();
    private final Map<String, List<String>> seen = new LinkedHashMap<>();
    private long bytes;
    private int finished;

    /** @param main null for the prompt */
    Recording(@Nullable Script main, List<String> args, Defines defines) {
        this.defines = defines.values().isEmpty() ? "" : see(DEFINES, () -> Json.of(defines.values()));
        this.main = main;
        this.args = args;
        imports = Imports.fromDisk(main == null ? Path.of("") : main.place().resolveSibling(""));
    }

    /** Runs an input at the prompt. One that had to be interrupted might never end, and is not kept. */
    <T extends @Nullable Object> T type(String code, Supplier<T> work) {
        typed.add(new Typed(finished, code));
        try {
            return work.get();
        } catch (CancellationException interrupted) {
            typed.remove(typed.size() - 1);
            throw interrupted;
        }
    }

    @Override
    public Imports imports() {
        return imports;
    }

    @Override
    public List<String> args() {
        return args;
    }

    @Override
    public String defines() {
        return defines;
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public int currentCall() {
        return finished + 1;
    }

    @Override
    public @Nullable String call(String name, @Nullable Value code, Supplier<@Nullable String> work) {
        try {
            String text = work.get();
            if (text != null) {
                keep(name, name.equals("dump") ? withoutAnswers(text) : text, false);
            }
            return text;
        } catch (BadInputException | PlacedRefusal | ScriptFailure refusal) {
            keep(name, Realm.messageOf(refusal), true);
            throw refusal;
        } finally {
            finished++;
        }
    }

    @Override
    public String see(String what, Supplier<String> value) {
        String text = value.get();
        if (makeRoomFor(text)) {
            seen.computeIfAbsent(what, unused -> new ArrayList<>()).add(text);
        }
        return text;
    }

    private void keep(String name, String text, boolean refused) {
        if (makeRoomFor(text)) {
            answers.add(new Answer(currentCall(), name, text, refused));
        }
    }

    /** Past the limit no dump can be made, so nothing is kept. */
    private boolean makeRoomFor(String text) {
        bytes += BYTES_PER_ANSWER + text.length();
        if (!isWhole()) {
            answers.clear();
            seen.clear();
        }
        return isWhole();
    }

    private boolean isWhole() {
        return bytes <= (long) MOST_MEBIBYTES << 20;
    }

    /** A dump holds all the answers before it, so a script's dumps would otherwise double in size, each time. */
    private static String withoutAnswers(String dump) {
        return Json.emptied(dump, "/script/answers");
    }

    @Override
    public ScriptRun text() {
        return run(List.of(), Map.of());
    }

    private ScriptRun run(List<Answer> told, Map<String, List<String>> read) {
        Map<String, String> files = new HashMap<>(imports.texts());
        if (main != null) {
            files.put(main.fileName(), main.text());
        }
        return new ScriptRun(
                main == null ? null : main.fileName(), files, List.copyOf(typed), args, finished, told, read);
    }

    @Override
    public ScriptRun soFar() {
        if (!isWhole()) {
            throw new BadInputException("a dump holds every result that its script has had, and the limit is "
                    + MOST_MEBIBYTES + " MiB; make the failing run again in a script of its own");
        }
        Map<String, List<String>> read = new LinkedHashMap<>();
        seen.forEach((what, values) -> read.put(what, List.copyOf(values)));
        return run(List.copyOf(answers), read);
    }
}
