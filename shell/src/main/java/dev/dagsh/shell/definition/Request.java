package dev.dagsh.shell.definition;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.shell.definition.Usage.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One call of a command, being filled in: a new instance of its class, its sources, and its settings. */
public final class Request {
    private static final Pattern SOURCE_LIKE = Pattern.compile("(?is)-|\\.\\.?|.*/.*|.*\\.(dagsh|m?js|json)");

    private final Definition definition;
    private final Signature signature;
    private final Path folder;
    private final Object command;
    private final Map<Parameter, List<Object>> given = new HashMap<>();
    private final Map<Setting, String> settings = new EnumMap<>(Setting.class);
    private List<String> sources = List.of();
    private boolean json;

    /** @param folder where relative paths start */
    public Request(Definition definition, Path folder) {
        this.definition = definition;
        this.signature = definition.signature();
        this.folder = folder;
        this.command = signature.newCommand();
    }

    public Definition definition() {
        return definition;
    }

    /** The instance of the command's class that holds the values given. */
    public Object command() {
        return command;
    }

    public List<String> sources() {
        return sources;
    }

    /** The settings given as options. */
    public Map<Setting, String> settings() {
        return settings;
    }

    /** Those of {@code --define}; and for each that {@code --vary} names, its first value. */
    public Defines defines() {
        Defines defines = Defines.NONE;
        for (Object assignment : valuesOf(Parameter.DEFINE)) {
            defines = defines.with(assignment.toString());
        }
        for (Object varied : valuesOf("--vary")) {
            String values = Defines.nameIn(varied.toString());
            if (values != null && values.contains("=")) {
                defines = defines.with(values.split(",", 2)[0]);
            }
        }
        return defines;
    }

    private List<Object> valuesOf(String option) {
        return given.isEmpty() ? List.of() : given.getOrDefault(signature.option(option), List.of());
    }

    public boolean json() {
        return json;
    }

    /** Takes {@code --json}, unless the command has no result. */
    boolean acceptJson() {
        json = !signature.usage().builds();
        return json;
    }

    /** The setting of that name, if this command takes settings as options. */
    public @Nullable Setting setting(String name) {
        if (signature.usage().sources() != Sources.NONE) {
            for (Setting setting : Setting.values()) {
                if (Spelling.key(setting.key()).equals(Spelling.key(name))) {
                    return setting;
                }
            }
        }
        return null;
    }

    public void set(Setting setting, String value) {
        // A second --defect adds to the first: to drop one in silence would hide the bug that was asked for.
        boolean adds = setting.isList() && settings.containsKey(setting);
        settings.put(setting, adds ? settings.get(setting) + "," + value : value);
    }

    /** Gives a value as users write it. */
    public void set(Parameter parameter, String text) {
        String separator = parameter.separator();
        if (separator.isEmpty()) {
            setValue(parameter, parameter.parse(text, folder));
        } else {
            for (String part : text.split(separator, -1)) {
                setValue(parameter, parameter.parse(parameter.takesUsersNames() ? part : part.strip(), folder));
            }
        }
    }

    /** Gives a value that already has the parameter's type. */
    public void setValue(Parameter parameter, Object value) {
        List<Object> values = given.computeIfAbsent(parameter, unused -> new ArrayList<>());
        values.add(value);
        parameter.assign(command, parameter.isList() ? values : value);
    }

    /** The refusal of an option that the command does not have. The style spells a name as the caller would. */
    public BadInputException unknownOption(String name, UnaryOperator<String> style) {
        List<String> known = new ArrayList<>();
        signature.options().forEach(option -> known.add(style.apply(option.name())));
        if (!signature.usage().builds()) {
            known.add(style.apply("--json"));
        }
        if (signature.usage().sources() != Sources.NONE) {
            for (Setting setting : Setting.values()) {
                known.add(style.apply("--" + setting.key()));
            }
        }
        String hint = Spelling.suggest(name, known);
        return new BadInputException(signature.name() + " has no option " + name
                + (hint.isEmpty() ? "; see help " + signature.name() : hint));
    }

    /** Takes the operands, sources first, and checks that nothing required is missing. Comes after the options. */
    public void finish(List<String> operands) {
        int next = countSources(operands);
        sources = List.copyOf(operands.subList(0, next));
        for (Parameter operand : signature.operands()) {
            if (next == operands.size() && Signature.isRequired(operand)) {
                throw misuse("needs " + operand.name());
            }
            int end = operand.repeats() ? operands.size() : Math.min(next + 1, operands.size());
            for (; next < end; next++) {
                set(operand, operands.get(next));
            }
        }
        if (next < operands.size()) {
            throw misuse("does not expect '" + operands.get(next) + "'");
        }
        for (Parameter option : signature.requiredOptions()) {
            if (!given.containsKey(option)) {
                throw misuse("needs " + option.name());
            }
        }
    }

    /** A first operand that the command can spare is a SOURCE if it looks like a path, or is one and fits nowhere else. */
    private int countSources(List<String> operands) {
        Sources takes = signature.usage().sources();
        if (takes == Sources.NONE) {
            return 0;
        }
        List<Parameter> own = signature.operands();
        int spare = operands.size()
                - (int) own.stream().filter(Signature::isRequired).count();
        if (spare <= 0 || takes == Sources.MANY) {
            return Math.max(0, spare);
        }
        if (signature.usage().takesAnyName()) {
            return operands.size() > 1
                            || operands.get(0).equals("-")
                            || Files.exists(Parameter.path(operands.get(0), folder))
                    ? 1
                    : 0;
        }
        boolean noRoom = operands.size() > own.size() && own.stream().noneMatch(Parameter::repeats);
        String first = operands.get(0);
        boolean source = own.isEmpty()
                || SOURCE_LIKE.matcher(first).matches()
                || (noRoom && Files.exists(Parameter.path(first, folder)));
        return source ? 1 : 0;
    }

    private BadInputException misuse(String problem) {
        return new BadInputException(signature.name() + " " + problem + "; usage: " + definition.synopsis());
    }
}
