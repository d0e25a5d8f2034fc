package dev.dagsh.shell.js;

import dev.dagsh.runtime.machine.Kernel;
import dev.dagsh.simulator.scene.SceneScript;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;

/**
 * A kernel that is a JavaScript function.
 *
 * @param realm asked for only when the kernel runs, as the function is
 */
record ScriptedKernel(Journal script, int call, Supplier<Realm> realm, Supplier<Value> function)
        implements Kernel, SceneScript.Origin {
    @Override
    public void run(String task, List<Operand> operands, int block, int blocks) {
        Callbacks callbacks = realm.get().callbacks();
        Value code = function.get();
        Value[] arrays = new Value[operands.size()];
        callbacks.call("the kernel of " + task, "without returning", () -> {
            Arrays.setAll(arrays, i -> toArray(callbacks.glue(), operands.get(i)));
            Value result = callbacks
                    .glue()
                    .invokeMember("runKernel", code, block, blocks, ProxyArray.fromArray((Object[]) arrays));
            for (int i = 0; i < arrays.length; i++) {
                double[] elements = operands.get(i).elements();
                Value array = arrays[i];
                Arrays.setAll(elements, at -> array.getArrayElement(at).asDouble());
            }
            return result;
        });
    }

    private static Value toArray(Value glue, Operand operand) {
        Value array = glue.invokeMember(
                "newOperand",
                Arrays.stream(operand.shape()).mapToObj(size -> (int) size).toArray());
        double[] elements = operand.elements();
        for (int at = 0; at < elements.length; at++) {
            array.setArrayElement(at, elements[at]);
        }
        return array;
    }
}
