package dev.dagsh.kernel;

import dev.dagsh.kernel.decide.Piece;
import dev.dagsh.kernel.ir.Root;
import dev.dagsh.kernel.ir.SameBuffers;
import dev.dagsh.runtime.tensor.DType;
import dev.dagsh.runtime.tensor.Tensor;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The tensors that stand for a kernel's arrays in a graph. */
final class Buffers {
    /** What {@code print}, {@code assert} and {@code return} write, so that they stay in order. */
    private static final Tensor OUTPUT = new Tensor("_output", new long[] {1}, DType.U8, false);

    private final SameBuffers same;
    private final Map<String, Tensor> tensors = new HashMap<>();

    Buffers(SameBuffers same) {
        this.same = same;
    }

    List<Outcome.Access> usedBy(Piece piece) {
        Map<Tensor, Boolean> writes = new LinkedHashMap<>();
        piece.loaded().forEach(array -> writes.put(tensor(array), false));
        piece.written().forEach(array -> writes.put(tensor(array), true));
        if (piece.hasOutput()) {
            writes.put(OUTPUT, true);
        }
        return writes.entrySet().stream()
                .map(use -> new Outcome.Access(use.getKey(), use.getValue()))
                .toList();
    }

    /** Tasks take a buffer whole, and a kernel seldom declares its size. So each is one element, of a nominal type. */
    private Tensor tensor(Root array) {
        return tensors.computeIfAbsent(Objects.requireNonNullElse(same.sharedBuffer(array), array.name()), name -> {
            String identifier = name.replaceAll("[^\\p{L}\\p{M}\\p{N}]", "_");
            DType dtype = array.type().element().isInteger() ? DType.I32 : DType.F32;
            return new Tensor(Tensor.isName(identifier) ? identifier : "_" + identifier, new long[] {1}, dtype, false);
        });
    }
}
