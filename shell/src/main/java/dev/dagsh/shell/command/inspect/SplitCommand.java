package dev.dagsh.shell.command.inspect;

import dev.dagsh.kernel.KernelReport;
import dev.dagsh.kernel.KernelTasks;
import dev.dagsh.kernel.Project;
import dev.dagsh.kernel.SplitOptions;
import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.format.files.TextFiles;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Say whether each Quadrants kernel splits, and if not, why.",
            "Only a split that fails --verify makes the exit status 1."
        })
@Usage(example = {"split scripts/kernels/hazard.py", "split scripts/kernels --vary guard=eager,exact"})
final class SplitCommand implements Action {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "A Python file with @qd.kernel functions, a folder of them, or - for standard input.")
    List<Path> files = List.of();

    @Option(names = "--kernel", paramLabel = "NAME", description = "Only the kernels of this name.")
    @Nullable
    String kernel;

    @Option(
            names = "--guard",
            paramLabel = "GUARD",
            description =
                    "When a load may be recomputed after a write: any-write, alias, eager or exact (the default).")
    Guard guard = Guard.EXACT;

    @Option(
            names = "--vary",
            paramLabel = "guard=A,B",
            description = "List only the kernels whose decision differs between these guards.")
    List<String> vary = List.of();

    @Option(
            names = {"-D", "--define"},
            paramLabel = "NAME=VALUE",
            description = "The value of a setting that qd.static asks about, such as cfg.sleeping=true.")
    List<String> define = List.of();

    @Option(
            names = "--path",
            paramLabel = "DIR",
            description = "A folder to import from, besides the file's own package.")
    List<Path> path = List.of();

    @Option(names = "--same", paramLabel = "A=B", description = "The caller passes one buffer for both arrays.")
    List<String> same = List.of();

    @Option(
            names = "--against",
            paramLabel = "FILE",
            description = "Count the constructs that an older version of the file or folder has left in the cache.")
    @Nullable
    Path against;

    @Option(names = "--verify", description = "Run each split and its whole kernel, and compare the results.")
    boolean verify;

    @Option(names = "--load", description = "Add a task for each construct to the graph.")
    boolean load;

    @Override
    public Result run(Call call) {
        List<List<String>> groups = same.stream().map(SplitCommand::arrays).toList();
        List<Guard> guards = varied();
        Project project = read(files, call);
        Project old = against == null ? null : read(List.of(against), call);
        SplitOptions options = new SplitOptions(kernel, guard, groups, definitions(), old, verify, load);
        if (!guards.isEmpty()) {
            Map<Guard, SplitReport> reports = new LinkedHashMap<>();
            guards.forEach(each -> reports.put(
                    each, new SplitReport(project.split(options.with(each)), project.skipped(), old != null)));
            return new GuardComparison(reports);
        }
        List<KernelReport> kernels = project.split(options);
        if (load) {
            KernelTasks.submit(kernels, call.builder());
        }
        return new SplitReport(kernels, project.skipped(), old != null);
    }

    private List<Guard> varied() {
        if (vary.isEmpty()) {
            return List.of();
        }
        String[] parts = vary.get(0).split("=", 2);
        List<Guard> guards = parts.length < 2 || !parts[0].strip().equalsIgnoreCase("guard")
                ? List.of()
                : Arrays.stream(parts[1].split(",", -1))
                        .map(word -> Spelling.choose("guard", word, Guard.values()))
                        .distinct()
                        .toList();
        if (vary.size() > 1 || guards.size() < 2) {
            throw new BadInputException(
                    "split varies only the guard, as in --vary guard=eager,exact, not " + String.join(" ", vary));
        }
        if (load) {
            throw new BadInputException("--load takes one guard, so it cannot go with --vary");
        }
        return guards;
    }

    /** The last {@code =} divides each, since a name may be a whole condition such as {@code mode == 2}. */
    private Map<String, String> definitions() {
        Map<String, String> definitions = new LinkedHashMap<>();
        for (String definition : define) {
            int equals = definition.lastIndexOf('=');
            if (equals < 1 || definition.substring(equals + 1).isBlank()) {
                throw new BadInputException(
                        "-D takes a name and a value, such as cfg.sleeping=true, not '" + definition + "'");
            }
            // A key of a JavaScript object arrives with a dash before each capital, which no Python name has.
            String name = definition.substring(0, equals).strip().replaceAll("-([A-Z])", "$1");
            definitions.put(name, definition.substring(equals + 1).strip());
        }
        return definitions;
    }

    private Project read(List<Path> operands, Call call) {
        for (Path folder : path) {
            if (!Files.isDirectory(folder)) {
                throw new BadInputException("--path takes a folder, and " + folder + " is none");
            }
        }
        Project project = new Project(path, file -> text(file, call));
        for (Path operand : operands) {
            if (isStandardInput(operand)) {
                project.add(name(operand), text(operand, call));
            } else {
                project.add(operand);
            }
        }
        return project;
    }

    private static List<String> arrays(String pair) {
        List<String> names =
                Arrays.stream(pair.split("=", -1)).map(String::strip).toList();
        if (names.size() < 2 || names.contains("")) {
            throw new BadInputException("--same takes two arrays, such as src=dst, not '" + pair + "'");
        }
        return names;
    }

    /** Reads no further than it takes to see that a file is too long. */
    private static String text(Path path, Call call) {
        if (isStandardInput(path) && call.session().atPrompt()) {
            throw new BadInputException("standard input is the prompt's, so - is no file here; name one");
        }
        StringBuilder text = new StringBuilder();
        try (Reader reader =
                isStandardInput(path) ? TextFiles.open(call.console().in(), name(path)) : TextFiles.open(path)) {
            char[] chunk = new char[1 << 14];
            for (int count = 0; count >= 0 && text.length() <= Project.MAX_LENGTH; count = reader.read(chunk)) {
                text.append(chunk, 0, count);
            }
        } catch (IOException e) {
            throw new BadInputException(TextFiles.reason(e), e).at(name(path));
        }
        return text.toString();
    }

    private static boolean isStandardInput(Path path) {
        return path.toString().equals("-");
    }

    private static String name(Path path) {
        return isStandardInput(path) ? "<stdin>" : path.normalize().toString();
    }
}
