package dev.dagsh.shell.command.build;

import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.tensor.DType;
import dev.dagsh.runtime.tensor.Dimensions;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.shell.definition.TakesData;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Declare a buffer that exists before the run.")
@Usage(builds = true, example = "tensor K --shape 16x16 --dtype f16")
final class TensorCommand implements Action, TakesData {
    @Parameters(paramLabel = "NAME", description = "Letters, digits and _.")
    String name = "";

    @Option(names = "--shape", paramLabel = "SHAPE", required = true, description = "Its sizes, such as 16x16.")
    String shape = "";

    @Option(
            names = "--dtype",
            paramLabel = "DTYPE",
            completionCandidates = DTypes.class,
            description = "The type of its elements. Default: f32.")
    String dtype = "f32";

    @Option(names = "--manual-dep", description = "A chip runtime neither looks it up nor inserts it.")
    boolean manualDep;

    private double @Nullable [] data;

    @Override
    public void setData(double[] elements) {
        data = elements;
    }

    @Override
    public Result run(Call call) {
        Tensor zeros = new Tensor(name, Dimensions.parse(shape), DType.parse(dtype), manualDep);
        Tensor tensor = call.builder().declare(data == null ? zeros : zeros.withData(data));
        return call.reply(out -> out.line(tensor + ": " + Dimensions.format(tensor.shape()) + " " + tensor.dtype()
                + ", " + Quantities.size(tensor.bytes())));
    }

    static final class DTypes implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Arrays.stream(DType.values()).map(DType::toString).iterator();
        }
    }
}
