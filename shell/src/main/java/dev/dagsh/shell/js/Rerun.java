package dev.dagsh.shell.js;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.session.ScriptFailure;
import dev.dagsh.simulator.scene.ScriptRun;
import dev.dagsh.simulator.scene.ScriptRun.Answer;
import dev.dagsh.simulator.scene.ScriptRun.Typed;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * Runs a dump's script again, to get its functions back. No command runs, no file is touched and nothing is printed:
 * each call gets the answer that it got before, and the script is stopped where the dump was made.
 */
final class Rerun implements Journal {
    private final ScriptRun run;
    private final String dump;
    private final Function<Journal, Realm> realms;
    private final Map<Integer, Answer> answers = new HashMap<>();
    private final Map<Integer, Value> code = new HashMap<>();
    private final Map<String, Iterator<String>> seen = new HashMap<>();
    private @Nullable Realm realm;
    private int finished;
    /** Why the script may have fallen short of a call. */
    private String trouble = "it took another course";

    /** @param dump the file's name, for messages */
    Rerun(ScriptRun run, String dump, Function<Journal, Realm> realms) {
        this.run = run;
        this.dump = dump;
        this.realms = realms;
        run.answers().forEach(answer -> answers.put(answer.call(), answer));
    }

    /** Where the script has run. The first use runs it. */
    Realm realm() {
        if (realm == null) {
            Realm fresh = realms.apply(this);
            finished = 0;
            run.seen().forEach((what, values) -> seen.put(what, values.iterator()));
            String main = run.main();
            if (main != null) {
                String text = Objects.requireNonNull(run.files().get(main));
                asFarAsItGoes(
                        () -> fresh.run(new Script(main, text, Imports.placeInDump(main), main.endsWith(".mjs"))));
            }
            for (Typed typed : run.typed()) {
                finished = typed.after();
                asFarAsItGoes(() -> fresh.evaluate(typed.code()));
            }
            realm = fresh;
        }
        return realm;
    }

    /** @param what {@code protocol} or {@code kernel}, whichever the call should have handed over */
    Value codeOf(int call, String what) {
        realm();
        Value value = code.get(call);
        if (value == null || value.canExecute() != what.equals("kernel")) {
            throw new BadInputException("the script in " + dump + " did not make its " + what + " again: " + trouble);
        }
        return value;
    }

    private void asFarAsItGoes(Runnable script) {
        try {
            script.run();
        } catch (ScriptFailure stopped) {
            if (finished < run.calls()) {
                trouble =
                        String.valueOf(stopped.getMessage()).lines().findFirst().orElse(trouble);
            }
        }
    }

    @Override
    public Imports imports() {
        return Imports.fromDump(run.files());
    }

    @Override
    public List<String> args() {
        return run.args();
    }

    @Override
    public String defines() {
        return String.join("", run.seen().getOrDefault(DEFINES, List.of()));
    }

    @Override
    public boolean isLive() {
        return false;
    }

    @Override
    public int currentCall() {
        return finished + 1;
    }

    @Override
    public @Nullable String call(String name, @Nullable Value given, Supplier<@Nullable String> work) {
        if (finished >= run.calls()) {
            throw new BadInputException("the dump was made here");
        }
        Answer answer = answers.get(currentCall());
        if (answer != null && !answer.to().equals(name)) {
            throw new BadInputException("it calls " + name + " where it first called " + answer.to());
        }
        finished++;
        if (answer != null && answer.refused()) {
            throw new BadInputException(answer.text());
        }
        if (given != null) {
            code.put(finished, given);
        }
        return answer == null ? null : answer.text();
    }

    /** What an older dump did not keep is read afresh. */
    @Override
    public String see(String what, Supplier<String> value) {
        Iterator<String> values = seen.getOrDefault(what, Collections.emptyIterator());
        return values.hasNext() ? values.next() : value.get();
    }

    @Override
    public ScriptRun text() {
        return run;
    }

    @Override
    public ScriptRun soFar() {
        return run;
    }
}
