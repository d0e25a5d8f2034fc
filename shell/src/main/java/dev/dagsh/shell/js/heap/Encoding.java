package dev.dagsh.shell.js.heap;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameSlotKind;
import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.js.runtime.SafeInteger;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.array.ScriptArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBase;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSGeneratorObject;
import com.oracle.truffle.js.runtime.objects.AbstractModuleRecord;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSPrototypeData;
import com.oracle.truffle.js.runtime.objects.ScriptOrModule;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.dagsh.runtime.input.BadInputException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes one holder as a list of tokens: the holders that it refers to, and values that are compared by {@code equals}.
 * Two holders with the same tokens behave alike. How the engine happens to store a number, a property or an element
 * leaves no trace, so that equal states merge whichever of them it met first.
 */
final class Encoding {
    private enum Mark {
        END,
        UNSET
    }

    /** A value that a walk must not enter: a symbol, which equals only itself, or a copy of some bytes. */
    private record Itself(Object value) {}

    private final DynamicObjectLibrary objects = DynamicObjectLibrary.getUncached();
    private final IdentityHashMap<Shape, Property[]> properties = new IdentityHashMap<>();
    private final Generators generators = new Generators();
    private List<@Nullable Object> tokens = new ArrayList<>();

    static boolean isHolder(@Nullable Object token) {
        return token != null && !(token instanceof Double) && Anatomy.of(token).isHolder;
    }

    /** A number as a double, so that no token is an {@code Integer}; all else as it is. */
    static @Nullable Object token(@Nullable Object value) {
        if (value instanceof Integer || value instanceof SafeInteger) {
            return ((Number) value).doubleValue();
        }
        return value instanceof Long whole && Math.abs(whole) < 1L << 53 ? (Object) whole.doubleValue() : value;
    }

    /** What a token keeps in memory beyond the usual, with the saved copy of the same. */
    static long extraBytes(@Nullable Object token) {
        return token instanceof Itself itself && itself.value instanceof ByteBuffer bytes ? 2L * bytes.limit() : 0;
    }

    /** This may tidy the holder, so save its {@link Contents} afterwards. */
    List<@Nullable Object> of(Object holder) {
        tokens = new ArrayList<>();
        Anatomy anatomy = Anatomy.of(holder);
        if (holder instanceof Frame frame) {
            frame(frame);
        } else if (holder instanceof ScriptOrModule script) {
            tokens.add(script.getSource());
            tokens.add(script instanceof AbstractModuleRecord module ? module.getEnvironment() : null);
        } else if (anatomy.isOpen) {
            tokens.add(holder instanceof Symbol ? new Itself(holder) : holder.getClass());
            if (holder instanceof JSDynamicObject object) {
                object(object);
            }
            for (Field field : anatomy.telling) {
                value(Anatomy.get(field, holder));
            }
        } else {
            array(Contents.elementsOf(holder), holder instanceof Map);
        }
        return tokens;
    }

    private void frame(Frame frame) {
        tokens.add(frame.getFrameDescriptor());
        for (int slot = 0; slot < frame.getFrameDescriptor().getNumberOfSlots(); slot++) {
            value(frame.getTag(slot) == FrameSlotKind.Illegal.tag ? Mark.UNSET : frame.getValue(slot));
        }
        value(frame.getArguments());
    }

    private void object(JSDynamicObject object) {
        if (object instanceof JSGeneratorObject generator) {
            generators.tidy(generator);
        } else if (object instanceof JSArrayBase array) {
            elements(array);
        }
        Shape shape = object.getShape();
        tokens.add(shape.getDynamicType());
        value(shape.getFlags());
        for (Property property : properties.computeIfAbsent(shape, Encoding::propertiesOf)) {
            Object value = objects.getOrDefault(object, property.getKey(), null);
            if (JSFunction.PROTOTYPE_PROXY.equals(value) && object instanceof JSFunctionObject function) {
                // The engine makes a function's prototype when it is first needed, which is no change to the script.
                JSFunction.getClassPrototype(function);
            }
            if (!(value instanceof JSPrototypeData)) {
                value(property.getKey());
                value(property.getFlags());
                value(value);
            }
        }
        tokens.add(Mark.END);
    }

    private static Property[] propertiesOf(Shape shape) {
        return shape.getPropertyListInternal(true).toArray(new Property[0]);
    }

    private void elements(JSArrayBase array) {
        ScriptArray type = array.getArrayType();
        long length = type.length(array);
        value(length);
        tokens.add(type.isFrozen());
        tokens.add(type.isSealed());
        tokens.add(type.isExtensible());
        tokens.add(type.isLengthNotWritable());
        for (long at = type.firstElementIndex(array); at < length; at = type.nextElementIndex(array, at)) {
            if (type.hasElement(array, at)) {
                value(at);
                value(type.getElement(array, at));
            }
        }
        tokens.add(Mark.END);
    }

    private void value(@Nullable Object value) {
        if (value != null && value.getClass().isArray()) {
            array(value, false);
        } else if (value instanceof Iterator<?> && !isHolder(value)) {
            throw new BadInputException("holds an iterator that dagsh cannot save; spread it into an array first");
        } else {
            tokens.add(token(value));
        }
    }

    private void array(Object array, boolean pairs) {
        if (array instanceof byte[] bytes) {
            tokens.add(new Itself(ByteBuffer.wrap(bytes.clone())));
            return;
        }
        for (int i = 0; i < Array.getLength(array); i++) {
            Object element = array instanceof Object[] references ? references[i] : Array.get(array, i);
            if (pairs && i == 0 && isEntryOfAMap(Array.get(array, 1))) {
                break; // The index of a Map or Set, in no order. Its entries are linked in the order that counts.
            }
            tokens.add(token(element));
        }
        tokens.add(Mark.END);
    }

    private static boolean isEntryOfAMap(@Nullable Object value) {
        return value != null && value.getClass().getNestHost() == JSHashMap.class;
    }
}
