package dev.dagsh.simulator.scene.device;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The elements of the tensors that kernels use. They are cells of the run's memory, so a search tells states apart by
 * them. A write is <i>staged</i> when its block starts, and lands when the block finishes.
 */
public final class TensorValues {
    private static final Format ELEMENT = bits -> Double.toString(Double.longBitsToDouble(bits));

    /** @param writer the block whose write is staged, or zero */
    private record Buffer(Cells value, Cells staged, Cells writer) {
        void land(int element) {
            value.poke(element, staged.peek(element));
            staged.poke(element, 0);
            writer.poke(element, 0);
        }
    }

    private final Map<Tensor, Buffer> buffers = new LinkedHashMap<>();

    TensorValues(Layout layout, Collection<Tensor> tensors) {
        tensors.forEach(Tensor::requireRoomForValues);
        long total = tensors.stream().mapToLong(Tensor::elements).sum();
        if (total > Tensor.MAX_VALUES) {
            throw new BadInputException("the tensors that kernels use have " + total
                    + " elements together, past the limit of " + Tensor.MAX_VALUES + "; use smaller shapes");
        }
        for (Tensor tensor : tensors) {
            buffers.put(
                    tensor,
                    new Buffer(
                            cells(layout, tensor, "value", ELEMENT),
                            cells(layout, tensor, "staged", ELEMENT),
                            cells(layout, tensor, "writer", Format.NUMBER)));
        }
    }

    private static Cells cells(Layout layout, Tensor tensor, String role, Format value) {
        return layout.cells(tensor + "." + role, Region.Kind.GHOST, tensor.elements(), Format.NUMBER, value);
    }

    /** Gives every element its first value, once the memory is open. */
    void fill() {
        buffers.forEach((tensor, buffer) -> {
            for (int element = 0; element < tensor.elements(); element++) {
                buffer.value.poke(element, Double.doubleToLongBits(tensor.firstValue(element)));
            }
        });
    }

    /** A view's elements as they stand, in row-major order. */
    public double[] read(View view) {
        Buffer buffer = buffers.get(view.tensor());
        int[] elements = elementsOf(view);
        double[] values = new double[elements.length];
        for (int i = 0; i < elements.length; i++) {
            values[i] = buffer == null
                    ? view.tensor().firstValue(elements[i])
                    : Double.longBitsToDouble(buffer.value.peek(elements[i]));
        }
        return values;
    }

    /** Stages the elements that a kernel changed. What another block has staged in one of them lands now. */
    void stage(View view, double[] before, double[] after, long writer) {
        Buffer buffer = bufferOf(view);
        int[] elements = elementsOf(view);
        for (int i = 0; i < elements.length; i++) {
            if (Double.compare(before[i], after[i]) != 0) {
                if (buffer.writer.peek(elements[i]) != 0) {
                    buffer.land(elements[i]);
                }
                buffer.staged.poke(
                        elements[i], Double.doubleToLongBits(view.dtype().nearest(after[i])));
                buffer.writer.poke(elements[i], writer);
            }
        }
    }

    void land(View view, long writer) {
        Buffer buffer = bufferOf(view);
        for (int element : elementsOf(view)) {
            if (buffer.writer.peek(element) == writer) {
                buffer.land(element);
            }
        }
    }

    private Buffer bufferOf(View view) {
        return Objects.requireNonNull(buffers.get(view.tensor()));
    }

    /** Where each of the view's elements is in its tensor. */
    private static int[] elementsOf(View view) {
        if (view.isEmpty()) {
            return new int[0];
        }
        Tensor tensor = view.tensor();
        tensor.requireRoomForValues();
        if (view.dtype() != tensor.dtype()
                || Long.compareUnsigned(view.last(), tensor.elements()) >= 0
                || view.elements() > Tensor.MAX_VALUES) {
            throw new BadInputException(view + " has no values, as it is not a plain slice of " + tensor);
        }
        int[] elements = new int[(int) view.elements()];
        elements[0] = (int) view.offset();
        int known = 1;
        for (int axis = view.rank() - 1; axis >= 0; axis--) {
            int end = known * (int) view.size(axis);
            for (int i = known; i < end; i++) {
                elements[i] = elements[i - known] + (int) view.stride(axis);
            }
            known = end;
        }
        return elements;
    }
}
