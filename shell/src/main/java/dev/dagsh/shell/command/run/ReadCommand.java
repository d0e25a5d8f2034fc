package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.graph.GraphBuilder;
import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.tensor.DType;
import dev.dagsh.runtime.tensor.View;
import dev.dagsh.shell.command.common.WhichRun;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.scene.FinalValues;
import dev.dagsh.simulator.scene.GraphScene;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Print the values that the last run's JavaScript kernels left in a tensor.",
            "After a task started too soon, they are those of the same run carried on to its end."
                    + " After any other fault, they are as the run left them."
        })
@Usage(
        sources = Sources.ONE,
        example = {"load scripts/examples/vector-graph.js", "dispatch", "read F[0:4]"})
final class ReadCommand implements Action {
    @Parameters(paramLabel = "VIEW", description = "A tensor, or a slice of one.")
    String view = "";

    @Mixin
    WhichRun which = new WhichRun();

    @Override
    public Result run(Call call) {
        LastRun run = which.of(call);
        if (!(run.scene() instanceof GraphScene scene)) {
            throw new BadInputException("the last run was of a protocol, which has no tensors; dump shows its cells");
        }
        View slice = View.parse(
                view,
                name -> scene.graph().tensors().stream()
                        .filter(tensor -> tensor.name().equals(name))
                        .findFirst()
                        .orElseGet(() -> new GraphBuilder(scene.graph()).tensor(name)));
        double[] elements = run.values(scene).read(slice);
        FaultReport fault = run.result().fault();
        if (run.result().status() != Status.OK) {
            call.session()
                    .warnOnce("the run stopped at " + (fault == null ? "its last step" : Spelling.of(fault.kind()))
                            + (FinalValues.goesOn(run.result())
                                    ? "; read carries it on to its end, as a runtime without checkers would"
                                    : ", so read gives the values as they stood then"));
        }
        return new Values(elements, (int) slice.size(slice.rank() - 1), slice.dtype());
    }

    /** As JSON, one flat array, in which NaN and the infinities are strings. As text, a line for each row. */
    private static final class Values implements Result {
        private final double[] elements;
        private final int rowLength;
        private final DType dtype;

        Values(double[] elements, int rowLength, DType dtype) {
            this.elements = elements;
            this.rowLength = rowLength;
            this.dtype = dtype;
        }

        @Override
        public List<Object> json() {
            return Arrays.stream(elements).mapToObj(Values::plain).toList();
        }

        @Override
        public void text(Text out) {
            for (int from = 0; from < elements.length; from += rowLength) {
                out.line(Arrays.stream(elements, from, from + rowLength)
                        .mapToObj(this::show)
                        .collect(Collectors.joining(" ")));
            }
        }

        /** With no more digits than the dtype needs to tell it from its neighbours. */
        private String show(double element) {
            Object value = plain(element);
            return value instanceof Double && dtype.bytes() <= Float.BYTES
                    ? Float.toString((float) element)
                    : value.toString();
        }

        private static Object plain(double element) {
            if (!Double.isFinite(element)) {
                return Double.toString(element);
            }
            boolean whole = Math.abs(element) < 0x1p63 && Double.compare((double) (long) element, element) == 0;
            return whole ? (Object) (long) element : (Object) element;
        }
    }
}
