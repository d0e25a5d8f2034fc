package dev.dagsh.shell.definition;

import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.shell.definition.Usage.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** One line of the command table. The class's annotations are read only when the command is first used. */
public final class Definition {
    private final Section section;
    private final String name;
    private final Class<?> type;
    private @Nullable Signature signature;

    /** @param name one word, or a group's and a member's, as in {@code map insert} */
    public Definition(Section section, String name, Class<?> type) {
        this.section = section;
        this.name = name;
        this.type = type;
    }

    public Section section() {
        return section;
    }

    public String name() {
        return name;
    }

    public Usage usage() {
        return type.getAnnotation(Usage.class);
    }

    /** The first line of the description. */
    public String summary() {
        return type.getAnnotation(Command.class).description()[0];
    }

    public Signature signature() {
        if (signature == null) {
            signature = new Signature(name, type, usage());
        }
        return signature;
    }

    /** A new picocli model of all that the command accepts, for help, completion and man pages. */
    public CommandSpec spec() {
        CommandSpec own = signature().spec();
        CommandSpec spec = CommandSpec.create().name(name.substring(name.indexOf(' ') + 1));
        spec.usageMessage().description(own.usageMessage().description()).sortOptions(false);
        spec.usageMessage().customSynopsis(synopsis()).footerHeading("%nExample:%n");
        spec.usageMessage()
                .footer(Arrays.stream(usage().example())
                        .map(line -> "  " + line.replace("%", "%%"))
                        .toArray(String[]::new));
        addOperands(own, spec);
        for (Parameter option : signature().options()) {
            spec.addOption(((OptionSpec) option.spec()).toBuilder().order(-1).build());
        }
        if (!usage().builds()) {
            spec.addOption(OptionSpec.builder("--json")
                    .description("Print the result as one line of JSON.")
                    .build());
        }
        if (usage().sources() != Sources.NONE) {
            for (Setting setting : Setting.values()) {
                spec.addOption(option(setting));
            }
        }
        return spec;
    }

    /** How the command is written: {@code map lookup [SOURCE] VIEW [options]}. */
    public String synopsis() {
        List<String> words = new ArrayList<>(List.of(name));
        if (usage().sources() != Sources.NONE) {
            words.add(usage().sources() == Sources.ONE ? "[SOURCE]" : "[SOURCE...]");
        }
        for (Parameter operand : signature().operands()) {
            String label = operand.name() + (operand.repeats() ? "..." : "");
            words.add(Signature.isRequired(operand) ? label : "[" + label + "]");
        }
        for (Parameter option : signature().options()) {
            if (Signature.isRequired(option)) {
                words.add(option.name() + " " + option.spec().paramLabel());
            }
        }
        if (!signature().options().isEmpty() || usage().sources() != Sources.NONE) {
            words.add("[options]");
        }
        return String.join(" ", words);
    }

    private void addOperands(CommandSpec own, CommandSpec spec) {
        int index = 0;
        if (usage().sources() != Sources.NONE) {
            spec.addPositional(PositionalParamSpec.builder()
                    .paramLabel("SOURCE")
                    .type(Path.class)
                    .index(usage().sources() == Sources.ONE ? "0" : "0..*")
                    .arity("0..1")
                    .required(false)
                    .description("A script, a capture, a dump, or - for standard input. Default: the workspace.")
                    .build());
            index++;
        }
        for (PositionalParamSpec operand : own.positionalParameters()) {
            spec.addPositional(operand.toBuilder()
                    .index(index++ + (operand.isMultiValue() ? "..*" : ""))
                    .build());
        }
    }

    private static OptionSpec option(Setting setting) {
        return OptionSpec.builder("--" + setting.key())
                .type(String.class)
                .paramLabel("VALUE")
                .description(setting.description().replace("%", "%%"))
                .completionCandidates(setting.choices())
                .build();
    }
}
