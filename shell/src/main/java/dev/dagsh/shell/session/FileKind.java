package dev.dagsh.shell.session;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.definition.CommandTable;
import dev.dagsh.shell.script.ScriptReader;
import dev.dagsh.shell.script.Statement;
import dev.dagsh.simulator.diagnose.dump.DumpReader;
import dev.dagsh.simulator.format.files.WholeFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** What a file holds, as far as that decides whether an output may take its place. */
public enum FileKind {
    COMMAND_SCRIPT("a script"),
    /** JavaScript, or a kernel's Python. dagsh writes neither. */
    PROGRAM("a script"),
    CAPTURE("a capture"),
    /** The timing, kernel names or scope statistics that lie beside a {@code deps.json}. */
    BESIDE_CAPTURE("part of a capture"),
    /** All that can be made again: a dump, a result, a picture. */
    OTHER("");

    private final String words;

    FileKind(String words) {
        this.words = words;
    }

    String words() {
        return words;
    }

    /** Judges by the content where that tells, and else by the name, that of a link's target too. */
    static FileKind of(Path file, CommandTable commands) {
        if (!Files.isRegularFile(file) || file.toFile().length() == 0) {
            return OTHER;
        }
        String head = headOf(file);
        String names = file.getFileName() + "/" + WholeFile.realPath(file).getFileName() + "/";
        if (DumpReader.recognises(head)) {
            return OTHER;
        } else if (has(names, "(?i)\\.(m?js|py)/")) {
            return PROGRAM;
        } else if (has(names, "(?i)\\.dagsh/") || isCommands(head, commands)) {
            return COMMAND_SCRIPT;
        } else if (head.startsWith("#!")) {
            return PROGRAM;
        } else if (has(names, "(?i)scope_stats[^/]*\\.jsonl?/")
                || hasKey(
                        head, "\\w+_swimlane_level|clock_freq_hz|aicore_tasks|callable_id_to_name|orchestrator_name")) {
            return BESIDE_CAPTURE;
        }
        return has(names, "(?i)(^|/)deps\\.json/") || hasKey(head, "task_id|pred|buffer_addr|dagsh_has_views")
                ? CAPTURE
                : OTHER;
    }

    private static String headOf(Path file) {
        try (Source source = new Source(file.toAbsolutePath().toString(), Path.of(""), InputStream.nullInputStream())) {
            return source.head();
        } catch (BadInputException noText) {
            return "";
        }
    }

    /** Whether each statement starts with a command. The last line may have been cut, and counts only if it is alone. */
    private static boolean isCommands(String head, CommandTable commands) {
        String whole = head.substring(0, head.contains("\n") ? head.lastIndexOf('\n') : head.length());
        ScriptReader script = new ScriptReader(new BufferedReader(new StringReader(whole)), "");
        try {
            boolean any = false;
            for (Statement statement = script.next(); statement != null; statement = script.next()) {
                if (commands.lookup(statement.words()) == null) {
                    return false;
                }
                any = true;
            }
            return any;
        } catch (IOException | BadInputException noScript) {
            return false;
        }
    }

    private static boolean hasKey(String head, String keys) {
        return head.stripLeading().startsWith("{") && has(head, "(?i)[{,]\\s*\"(" + keys + ")\"\\s*:");
    }

    private static boolean has(String text, String pattern) {
        return Pattern.compile(pattern).matcher(text).find();
    }
}
