package dev.dagsh.shell.js.heap;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.builtins.JSAbstractArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.interop.InteropFunction;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Objects;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Ways past the polyglot API, to the engine's own objects. Such an object can be passed back as an argument. */
public final class Engine {
    private static final Field RECEIVER = Anatomy.field(Value.class.getSuperclass(), "receiver");

    private Engine() {}

    public static Object unwrap(Value value) {
        Object receiver = Objects.requireNonNull(Anatomy.get(RECEIVER, value));
        return receiver instanceof InteropFunction member ? member.getFunction() : receiver;
    }

    /** The elements of an array, with each string as a Java string. */
    public static Object[] elements(Value array) {
        Object[] elements = JSAbstractArray.toArray((JSArrayObject) unwrap(array));
        for (int i = 0; i < elements.length; i++) {
            elements[i] = elements[i] instanceof TruffleString text ? text.toJavaStringUncached() : elements[i];
        }
        return elements;
    }

    /** The memory of a {@code Float64Array}; null if the script has detached it. */
    public static @Nullable DoubleBuffer memoryOf(Value typedArray) {
        JSTypedArrayObject array = (JSTypedArrayObject) unwrap(typedArray);
        return JSArrayBuffer.isDetachedBuffer(array.getArrayBuffer())
                ? null
                : ByteBuffer.wrap(JSArrayBuffer.getByteArray(array.getArrayBuffer()))
                        .order(ByteOrder.nativeOrder())
                        .asDoubleBuffer();
    }

    /** The innermost call in progress that a user has written, as a key that is quick to get. */
    public static @Nullable Object caller() {
        return Truffle.getRuntime().iterateFrames(frame -> {
            Node call = frame.getCallNode();
            return call != null && isUsers(call.getRootNode()) ? call : null;
        });
    }

    /** What all closures of one function expression share. */
    public static Object codeOf(Object function) {
        return function instanceof JSFunctionObject.Unbound plain ? plain.getFunctionData() : function;
    }

    static boolean isUsers(@Nullable Node root) {
        SourceSection section = root == null ? null : root.getSourceSection();
        return section != null && section.isAvailable() && !section.getSource().isInternal();
    }

    static boolean isUsers(Frame scope) {
        return JSFrameUtil.getFunctionObjectNoCast(scope) instanceof JSFunctionObject function
                && isUsers(function.getFunctionData().getRootNode());
    }
}
