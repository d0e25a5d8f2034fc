package dev.dagsh.shell.definition;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.Setting;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Fills a request from the words after a command's name. picocli's own parser binds to one instance of a command
 * and resets all its options for each call, which a script of a million tasks cannot afford.
 */
public final class Words {
    private final Request request;
    private final Signature signature;
    private final Deque<String> rest;

    private Words(Request request, List<String> words) {
        this.request = request;
        this.signature = request.definition().signature();
        this.rest = new ArrayDeque<>(words);
    }

    public static Request parse(Definition definition, List<String> words, Path folder) {
        Request request = new Request(definition, folder);
        new Words(request, words).fill();
        return request;
    }

    /** Whether the words ask for the command's help instead of running it. */
    public static boolean askForHelp(Definition definition, List<String> words) {
        for (String word : words) {
            if (word.equals("-h") || word.equalsIgnoreCase("--help")) {
                return true;
            }
            if (word.equals("--") || definition.signature().usage().passesOn()) {
                break;
            }
        }
        return false;
    }

    private void fill() {
        List<String> operands = new ArrayList<>();
        boolean optionsEnded = false;
        while (!rest.isEmpty()) {
            String word = rest.remove();
            if (optionsEnded || !isOption(word)) {
                operands.add(word);
                optionsEnded |= signature.usage().passesOn();
            } else if (word.equals("--")) {
                optionsEnded = true;
            } else if (hasValueJoined(word)) {
                option(word.substring(0, 2), word.substring(2));
            } else {
                int equals = word.indexOf('=');
                option(equals < 0 ? word : word.substring(0, equals), equals < 0 ? null : word.substring(equals + 1));
            }
        }
        request.finish(operands);
    }

    /** As in {@code -Dflag=true}, which is how compilers take it. */
    private boolean hasValueJoined(String word) {
        return word.startsWith("-D") && word.indexOf('=') > 2 && signature.option("-D") != null;
    }

    private void option(String name, @Nullable String attached) {
        Parameter option = signature.option(name);
        if (option != null) {
            request.set(option, attached != null ? attached : option.isFlag() ? "true" : value(name));
            return;
        }
        Setting setting = request.setting(name);
        if (setting != null) {
            request.set(setting, attached != null ? attached : value(name));
        } else if (!name.equalsIgnoreCase("--json") || !request.acceptJson()) {
            throw request.unknownOption(name, UnaryOperator.identity());
        } else if (attached != null) {
            throw new BadInputException("--json takes no value");
        }
    }

    private String value(String option) {
        if (rest.isEmpty() || rest.element().startsWith("--")) {
            throw new BadInputException(option + " needs a value; see help " + signature.name());
        }
        return rest.remove();
    }

    private static boolean isOption(String word) {
        return word.length() > 1 && word.charAt(0) == '-' && !Character.isDigit(word.charAt(1));
    }
}
