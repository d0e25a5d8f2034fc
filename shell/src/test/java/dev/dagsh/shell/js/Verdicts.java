package dev.dagsh.shell.js;

import dev.dagsh.shell.Shell;

/** Explores small scripts in one realm, which is far quicker than a realm for each. */
final class Verdicts {
    private static final Shell.Prompt PROMPT = new Shell.Prompt();

    private Verdicts() {}

    /** {@code proved}, {@code inconclusive}, the kind of the fault, or {@code refused: } and the message. */
    static String of(String script) {
        return of(script, "explore()");
    }

    static String of(String script, String command) {
        return evaluate(
                "try { " + script + "\nconst found = " + command + ";"
                        + " print(found.fault?.kind ?? found.status ?? (found.failures + found.inconclusive ? found : 'ok')); } catch (e) { print('refused: ' + e.message); }");
    }

    /** What the code prints, as the body of a function in an empty workspace. */
    static String evaluate(String code) {
        return PROMPT.evaluate("(() => { reset(); " + code + "\n})()").strip();
    }
}
