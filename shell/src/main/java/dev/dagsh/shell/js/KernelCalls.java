package dev.dagsh.shell.js;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.machine.FailedAssertion;
import dev.dagsh.runtime.machine.Kernel;
import dev.dagsh.shell.js.heap.Custody;
import dev.dagsh.shell.js.heap.Engine;
import dev.dagsh.shell.js.heap.Heap;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.jspecify.annotations.Nullable;

/** Calls one script's kernels, each in the outer state that those before it in its run have left. */
final class KernelCalls implements Kernel.Scope, Callbacks.Visitor {
    private final Callbacks callbacks;
    private @Nullable Heap heap;
    private int reached;

    KernelCalls(Callbacks callbacks) {
        this.callbacks = callbacks;
    }

    @Override
    public Heap heap() {
        if (heap == null) {
            heap = callbacks.heap();
        }
        return heap;
    }

    @Override
    public int run(Kernel kernel, int outer, Kernel.Block block) {
        Value code = ((ScriptedKernel) kernel).function().get();
        String who = "the kernel of " + block.task();
        return callbacks.call(this, who, "without returning", () -> {
            heap().enter(Engine.unwrap(code), outer);
            try {
                call(who, code, block);
            } catch (FailedAssertion failed) {
                reached = heap().saveOuter();
                throw failed;
            }
            reached = heap().saveOuter();
            requireRoom(who);
            return reached;
        });
    }

    private void call(String who, Value code, Kernel.Block block) {
        List<Kernel.Operand> operands = block.operands();
        Value[] arrays = operands.stream().map(this::toArray).toArray(Value[]::new);
        Value run = callbacks.glue.getMember("runKernel");
        callbacks.invoke(who, null, run, code, block.number(), block.count(), ProxyArray.fromArray((Object[]) arrays));
        callbacks.born().forEach(birth -> callbacks.requireStarted(who, birth));
        for (int i = 0; i < arrays.length; i++) {
            DoubleBuffer memory = Engine.memoryOf(arrays[i]);
            if (memory == null) {
                throw Callbacks.refusal(null, who, "gives away the buffer of args[" + i + "]");
            }
            memory.get(operands.get(i).elements());
        }
    }

    private Value toArray(Kernel.Operand operand) {
        Object[] shape =
                Arrays.stream(operand.shape()).mapToObj(size -> (int) size).toArray();
        Value array = callbacks.glue.invokeMember("newOperand", shape);
        Objects.requireNonNull(Engine.memoryOf(array)).put(operand.elements());
        return array;
    }

    private void requireRoom(String who) {
        if (heap().bytes() > Runtime.getRuntime().maxMemory() / 2) {
            throw new BadInputException(who + " is one of too many that write to " + written()
                    + ": each value is kept, and they fill half of Java's heap; keep results in tensors");
        }
    }

    @Override
    public String written() {
        return heap == null ? "" : Callbacks.inWords(heap.written());
    }

    @Override
    public long bytes() {
        return heap == null ? 0 : heap.bytes();
    }

    @Override
    public void forget() {
        callbacks.renew();
    }

    @Override
    public void leaveBehind(Custody custody, boolean lastRun) {
        if (lastRun) {
            custody.show(heap(), reached);
        }
    }
}
