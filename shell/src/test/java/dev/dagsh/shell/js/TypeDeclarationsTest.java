package dev.dagsh.shell.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.shell.Shell;
import dev.dagsh.shell.command.Commands;
import dev.dagsh.shell.definition.Definition;
import dev.dagsh.shell.render.Json;
import dev.dagsh.simulator.format.files.TextFiles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Model.OptionSpec;

/** Holds scripts/dagsh.d.ts to the commands. */
final class TypeDeclarationsTest {
    /** The top-level declarations, without their comments. Each starts in the first column. */
    private static final List<String> DECLARATIONS = List.of(TextFiles.read(Path.of("scripts/dagsh.d.ts"))
            .replaceAll("(?s)/\\*.*?\\*/|//[^\n]*", "")
            .split("\n(?=\\w)", 0));

    static Stream<String> commands() {
        return Commands.table().all().stream().map(Definition::name);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("commands")
    void aCommandIsDeclaredWithAllItsOptions(String name) {
        Definition command = Commands.table().find(List.of(name));
        String declared = withTypesUsed(declarations(HostFunctions.path(command)));
        assertThat(declared)
                .as("the declaration of %s", HostFunctions.path(command))
                .isNotEmpty();
        for (OptionSpec option : command.spec().options()) {
            String key = Arguments.camelCase(option.longestName());
            boolean typed = key.equals("json")
                    || Pattern.compile("\\b" + key + "\\??:").matcher(declared).find();
            assertThat(typed).as("%s has the option %s", name, key).isTrue();
        }
    }

    @Test
    void everyDeclaredGlobalExists() {
        List<String> names = DECLARATIONS.stream()
                .filter(declaration -> declaration.startsWith("declare "))
                .map(declaration -> declaration.split("\\W+", 4)[2])
                .toList();
        assertThat(names).contains("task", "map", "args");
        assertThat(Shell.js("print(" + Json.of(names) + ".filter((name) => !(name in globalThis)))")
                        .ok())
                .isEqualTo("[]\n");
    }

    @Test
    void everyDefectAndKindOfFaultIsNamed() {
        assertThat(withTypesUsed("DefectName")).contains(Spelling.all(Defect.values()));
        assertThat(withTypesUsed("FaultKind")).contains(Spelling.all(FaultKind.values()));
    }

    /** The overloads of a function such as {@code task} or {@code map.insert}. */
    private static String declarations(String path) {
        String[] parts = path.split("\\.", 0);
        Stream<String> candidates = parts.length == 1
                ? DECLARATIONS.stream()
                : DECLARATIONS.stream()
                        .filter(declaration ->
                                declaration.matches("(?s)declare (namespace|const) " + parts[0] + "\\b.*"))
                        .flatMap(namespace -> Arrays.stream(namespace.split("\n  (?=\\w)", 0)));
        return candidates
                .filter(declaration ->
                        declaration.matches("(?s)((declare )?function )?" + parts[parts.length - 1] + "\\b.*"))
                .collect(Collectors.joining("\n"));
    }

    /** The text, and the definition of each type that it leads to. */
    private static String withTypesUsed(String text) {
        for (String declaration : DECLARATIONS) {
            Matcher type = Pattern.compile("(?:interface|type) (\\w+)").matcher(declaration);
            if (type.lookingAt()
                    && !text.contains(declaration)
                    && Pattern.compile("\\b" + type.group(1) + "\\b")
                            .matcher(text)
                            .find()) {
                return withTypesUsed(text + "\n" + declaration);
            }
        }
        return text;
    }
}
