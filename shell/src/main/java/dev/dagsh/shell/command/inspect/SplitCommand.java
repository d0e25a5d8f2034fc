package dev.dagsh.shell.command.inspect;

import dev.dagsh.kernel.KernelFile;
import dev.dagsh.kernel.KernelReport;
import dev.dagsh.kernel.KernelTasks;
import dev.dagsh.kernel.SplitOptions;
import dev.dagsh.kernel.decide.Guard;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.simulator.format.files.TextFiles;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Say whether each Quadrants kernel splits, and if not, why.",
            "Only a split that fails --verify makes the exit status 1."
        })
@Usage(example = "split scripts/kernels/hazard.py")
final class SplitCommand implements Action {
    @Parameters(paramLabel = "FILE", description = "A Python file with @qd.kernel functions, or - for standard input.")
    Path file = Path.of("");

    @Option(names = "--kernel", paramLabel = "NAME", description = "Only the kernels of this name.")
    @Nullable
    String kernel;

    @Option(
            names = "--guard",
            paramLabel = "GUARD",
            description =
                    "When a load may be recomputed after a write: any-write, alias, eager or exact (the default).")
    Guard guard = Guard.EXACT;

    @Option(names = "--same", paramLabel = "A=B", description = "The caller passes one buffer for both arrays.")
    List<String> same = List.of();

    @Option(
            names = "--against",
            paramLabel = "FILE",
            description = "Count the constructs that an older version has left in the cache.")
    @Nullable
    Path against;

    @Option(names = "--verify", description = "Run each split and its whole kernel, and compare the results.")
    boolean verify;

    @Option(names = "--load", description = "Add a task for each construct to the graph.")
    boolean load;

    @Override
    public Result run(Call call) {
        List<List<String>> groups = same.stream().map(SplitCommand::arrays).toList();
        KernelFile source = read(file, call);
        KernelFile old = against == null ? null : read(against, call);
        List<KernelReport> kernels = source.split(new SplitOptions(kernel, guard, groups, old, verify));
        if (load) {
            KernelTasks.submit(kernels, call.builder());
        }
        return new SplitReport(name(file), kernels, old != null);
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
    private static KernelFile read(Path path, Call call) {
        if (isStandardInput(path) && call.session().atPrompt()) {
            throw new BadInputException("standard input is the prompt's, so - is no file here; name one");
        }
        StringBuilder text = new StringBuilder();
        try (Reader reader =
                isStandardInput(path) ? TextFiles.open(call.console().in(), name(path)) : TextFiles.open(path)) {
            char[] chunk = new char[1 << 14];
            for (int count = 0; count >= 0 && text.length() <= KernelFile.MAX_LENGTH; count = reader.read(chunk)) {
                text.append(chunk, 0, count);
            }
        } catch (IOException e) {
            throw new BadInputException(TextFiles.reason(e), e).at(name(path));
        }
        return new KernelFile(name(path), text.toString());
    }

    private static boolean isStandardInput(Path path) {
        return path.toString().equals("-");
    }

    private static String name(Path path) {
        return isStandardInput(path) ? "<stdin>" : path.normalize().toString();
    }
}
