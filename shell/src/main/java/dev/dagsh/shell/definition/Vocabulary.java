package dev.dagsh.shell.definition;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * What can be typed for an option or operand, as far as completion can tell. It follows from the type and the label.
 *
 * @param words those that are known beforehand, such as an enum's
 * @param names the kinds of name that have to be looked up
 * @param list whether several may be given, with commas between them
 */
public record Vocabulary(List<String> words, Set<Names> names, boolean list) {
    public enum Names {
        FILES("FILE", "SOURCE", "DUMP"),
        COMMANDS("COMMAND"),
        /** A setting, an equals sign, and some of its values. */
        VARIATIONS("SETTING=A,B"),
        TASKS("TASK"),
        KERNELS("KERNEL"),
        TENSORS("TENSOR", "VIEW"),
        ACTORS("ACTOR"),
        STEPS("STEP"),
        CELLS("CELL");

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<String> labels;

        Names(String... labels) {
            this.labels = List.of(labels);
        }
    }

    public static Vocabulary of(ArgSpec parameter) {
        Class<?> type = parameter.auxiliaryTypes()[0];
        List<String> words = new ArrayList<>();
        if (type.isEnum()) {
            words.addAll(Spelling.all((Enum<?>[]) type.getEnumConstants()));
        } else if (parameter.completionCandidates() != null) {
            parameter.completionCandidates().forEach(words::add);
        }
        Set<Names> names = type == Path.class ? EnumSet.of(Names.FILES) : EnumSet.noneOf(Names.class);
        for (String label : parameter.paramLabel().split("\\|", 0)) {
            for (Names kind : Names.values()) {
                if (kind.labels.contains(label)) {
                    names.add(kind);
                }
            }
        }
        boolean list = parameter instanceof OptionSpec option
                && Arrays.stream(Setting.values())
                        .anyMatch(setting ->
                                setting.isList() && option.longestName().equals("--" + setting.key()));
        return new Vocabulary(words, names, list || !parameter.splitRegex().isEmpty());
    }

    public static Vocabulary of(Setting setting) {
        return new Vocabulary(setting.choices(), Set.of(), setting.isList());
    }

    public static boolean takesValue(OptionSpec option) {
        return option.type() != boolean.class && option.type() != Boolean.class;
    }
}
