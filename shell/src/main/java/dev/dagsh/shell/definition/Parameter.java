package dev.dagsh.shell.definition;

import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.input.Spelling;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * An option or operand of a command, and the field or setter that takes it. Its type is {@code String},
 * {@code boolean}, {@code int}, {@code long} (or their boxes), an enum, {@code Path}, or a {@code List} of one of those.
 */
public final class Parameter {
    static final String DEFINE = "--define";

    private final ArgSpec spec;
    private final String separator;
    private final String name;
    private final boolean isList;
    private final boolean repeats;
    private final BiConsumer<Object, Object> assignment;

    private Parameter(ArgSpec spec, boolean isList, boolean repeats, BiConsumer<Object, Object> assignment) {
        this.spec = spec;
        this.separator = spec.splitRegex();
        this.name = spec instanceof OptionSpec option ? option.longestName() : spec.paramLabel();
        this.isList = isList;
        this.repeats = repeats;
        this.assignment = assignment;
    }

    static Parameter annotated(ArgSpec spec, Class<?> command) {
        Member member = (Member) spec.userObject();
        boolean isList = spec.type() == List.class;
        return new Parameter(
                spec, isList, isList || member instanceof Method, new AnnotatedMember(member, command)::assign);
    }

    /** {@code --define}, whose values its {@link Request} keeps. */
    static Parameter define() {
        OptionSpec spec = OptionSpec.builder("-D", DEFINE)
                .paramLabel("NAME=VALUE")
                .description("Give a JavaScript source this text as defines.NAME. It may repeat.")
                .type(List.class)
                .auxiliaryTypes(String.class)
                .build();
        return new Parameter(spec, false, true, (command, value) -> {});
    }

    /** For a command that {@link TakesTaskOptions}. */
    static Parameter of(TaskOption option) {
        OptionSpec.Builder spec = OptionSpec.builder("--" + option.key())
                .paramLabel(option.label())
                .description(option.description());
        if (!option.choices().isEmpty()) {
            spec.completionCandidates(option.choices());
        }
        OptionSpec typed = (switch (option.form()) {
                    case FLAG -> spec.type(Boolean.class);
                    case VALUE -> spec.type(String.class);
                    case LIST ->
                        spec.type(List.class).auxiliaryTypes(String.class).splitRegex(",");
                    case REPEATED -> spec.type(List.class).auxiliaryTypes(String.class);
                })
                .build();
        return new Parameter(
                typed,
                false,
                typed.isMultiValue(),
                (command, value) -> ((TakesTaskOptions) command).give(option, value.toString()));
    }

    /** As users write it: {@code --blocks}, or {@code NAME} for an operand. */
    public String name() {
        return name;
    }

    public ArgSpec spec() {
        return spec;
    }

    /** What splits one word into several values, or "". It is kept, since picocli works it out anew at each call. */
    String separator() {
        return separator;
    }

    /** Whether its values are names that users chose, in which a space at either end may count. */
    boolean takesUsersNames() {
        return spec.paramLabel().equals("TASK") || spec.paramLabel().equals("ACTOR");
    }

    /** The type of one value. */
    public Class<?> type() {
        return spec.auxiliaryTypes()[0];
    }

    public boolean isFlag() {
        return spec.isOption() && (type() == boolean.class || type() == Boolean.class);
    }

    /** Whether each value given is kept, as by a list or a setter, and not only the last. */
    public boolean repeats() {
        return repeats;
    }

    /** Whether it takes all its values so far at once, and not each by itself. */
    boolean isList() {
        return isList;
    }

    /** Reads a value as users write it. A path is taken from the given folder. */
    Object parse(String text, Path folder) {
        Class<?> type = type();
        if (type == String.class) {
            return text;
        } else if (type == int.class || type == Integer.class) {
            return (int) Quantities.integer(name, text, 0, Integer.MAX_VALUE);
        } else if (type == long.class || type == Long.class) {
            return Quantities.integer(name, text, 0, Long.MAX_VALUE);
        } else if (type == boolean.class || type == Boolean.class) {
            return truth(text);
        } else if (type == Path.class) {
            return path(text, folder);
        } else if (type.isEnum()) {
            return choose(text, type.getEnumConstants());
        }
        throw new BadInputException(name + " cannot be given as text");
    }

    void assign(Object command, Object value) {
        assignment.accept(command, value);
    }

    /** Resolves a path that a user wrote. {@code -} stays as it is, and {@code ~/} is the home folder. */
    public static Path path(String text, Path folder) {
        if (text.isEmpty()) {
            throw new BadInputException("a file name is empty");
        }
        try {
            if (text.startsWith("~/")) {
                return Path.of(System.getProperty("user.home"), text.substring(2));
            }
            return text.equals("-") ? Path.of(text) : folder.resolve(text);
        } catch (InvalidPathException e) {
            throw new BadInputException(text + " cannot be a file name here: " + e.getReason(), e);
        }
    }

    @SuppressWarnings("unchecked") // The constants are those of one enum.
    private <E extends Enum<E>> Object choose(String text, Object[] constants) {
        // An operand is named by its type: "unknown setting", "unknown fault kind".
        String what = spec.isOption()
                ? name + " value"
                : type().getSimpleName().replaceAll("(?<=.)([A-Z])", " $1").toLowerCase(Locale.ROOT);
        return Spelling.choose(what, text, (E[]) constants);
    }

    private boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "on", "yes" -> true;
            case "false", "off", "no" -> false;
            default -> throw new BadInputException(name + " is true or false, not " + text);
        };
    }
}
