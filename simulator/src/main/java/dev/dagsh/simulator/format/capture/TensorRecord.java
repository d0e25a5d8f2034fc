package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.tensor.DType;
import dev.dagsh.simulator.format.files.JsonValue;
import org.jspecify.annotations.Nullable;

/** One version of the buffer at an address, as {@code deps.json} lists it. */
final class TensorRecord {
    final long id;
    final long address;
    final int version;
    final DType dtype;

    /** All its dimensions in version 2 and in a file that dagsh saved; otherwise one, the number of elements. */
    final long[] shape;

    /** Only a file that dagsh saved has one. */
    final @Nullable String name;

    /** The same. */
    final boolean manualDep;

    private TensorRecord(JsonValue tensor) {
        id = tensor.get("tensor_id").asUnsigned();
        address = tensor.get("buffer_addr").asUnsigned();
        version = tensor.get("version", JsonValue::asInt, 0);
        dtype = DepsFile.readDType(tensor.get("dtype"));
        name = tensor.find("dagsh_name", JsonValue::asString);
        manualDep = tensor.get("dagsh_manual_dep", JsonValue::asBoolean, false);
        JsonValue dimensions = tensor.has("raw_shapes") ? tensor.get("raw_shapes") : tensor.find("dagsh_shape");
        shape = dimensions != null
                ? dimensions.asLongs()
                : new long[] {tensor.get("buffer_numel").asLong()};
        if (version < 0) {
            throw new BadInputException("a tensor's \"version\" cannot be negative");
        }
    }

    static TensorRecord read(JsonValue tensor) {
        return new TensorRecord(tensor);
    }
}
