package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.tensor.DType;
import dev.dagsh.runtime.tensor.Dimensions;
import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import dev.dagsh.simulator.format.files.JsonValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A view in {@code deps.json}: a start offset and strides, or in version 2, an offset on each axis of the tensor. */
final class ViewRecord {
    private record Keys(String dtype, String shape, String startOffset, String strides, String axisOffsets) {}

    private static final Keys ARGUMENT = new Keys("dtype", "shape", "start_offset", "strides", "offset");
    private static final Keys CONSUMER = edgeKeys("consumer_");
    private static final Keys PRODUCER = edgeKeys("producer_");

    final long tensorId;
    private final @Nullable DType dtype;
    private final long[] shape;
    private final long startOffset;
    private final long @Nullable [] strides;
    private final long @Nullable [] axisOffsets;

    private ViewRecord(JsonValue json, Keys keys) {
        tensorId = json.get("tensor_id").asUnsigned();
        dtype = json.find(keys.dtype(), DepsFile::readDType);
        shape = json.get(keys.shape()).asLongs();
        boolean byAxis = json.has(keys.axisOffsets()) && !json.has(keys.strides());
        axisOffsets = byAxis ? json.get(keys.axisOffsets()).asLongs() : null;
        strides = byAxis ? null : json.get(keys.strides()).asLongs();
        startOffset = byAxis ? 0 : json.get(keys.startOffset()).asUnsigned();
    }

    private static Keys edgeKeys(String side) {
        return new Keys("consumer_dtype", side + "shape", side + "start_offset", side + "strides", side + "offset");
    }

    static @Nullable ViewRecord ofArgument(JsonValue argument) {
        return argument.has("tensor_id") || argument.has(ARGUMENT.shape()) ? new ViewRecord(argument, ARGUMENT) : null;
    }

    static @Nullable ViewRecord ofConsumer(JsonValue edge) {
        return edge.has(CONSUMER.shape()) ? new ViewRecord(edge, CONSUMER) : null;
    }

    static @Nullable ViewRecord ofProducer(JsonValue edge) {
        return edge.has(PRODUCER.shape()) ? new ViewRecord(edge, PRODUCER) : null;
    }

    /** The view of {@code allocation}, which is what lies at the address of {@code record} for now. */
    View resolve(TensorRecord record, Tensor allocation) {
        DType type = dtype != null ? dtype : record.dtype;
        if (strides != null) {
            return View.strided(allocation, type, record.version, startOffset, shape, strides);
        }
        long[] offsets = axisOffsets != null ? axisOffsets : new long[0];
        if (offsets.length != shape.length) {
            throw new BadInputException("the view's shape " + Arrays.toString(shape) + " and offset "
                    + Arrays.toString(offsets) + " differ in length");
        }
        // A reshaped view has other axes than its tensor. It is dense, and can only be placed if it starts at 0.
        boolean reshaped = shape.length != record.shape.length;
        if (reshaped && Arrays.stream(offsets).anyMatch(offset -> offset != 0)) {
            throw new BadInputException("the view's offset " + Arrays.toString(offsets)
                    + " and its tensor's raw_shapes " + Arrays.toString(record.shape) + " differ in length");
        }
        long[] rowMajor = Dimensions.rowMajorStrides(reshaped ? shape : record.shape);
        return View.strided(allocation, type, record.version, flatten(offsets, rowMajor), shape, rowMajor);
    }

    private static long flatten(long[] offsets, long[] strides) {
        long flat = 0;
        for (int axis = 0; axis < offsets.length; axis++) {
            if (offsets[axis] < 0 || offsets[axis] > Dimensions.MAX_ELEMENTS / strides[axis]) {
                throw new BadInputException("the view's offset " + Arrays.toString(offsets) + " is out of range");
            }
            flat += offsets[axis] * strides[axis];
        }
        return flat;
    }
}
