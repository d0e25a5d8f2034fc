package dev.dagsh.shell.js.heap;

import com.oracle.truffle.api.object.DynamicObject;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one Java object held at one time, to be put back into that very object. It does not follow references. */
abstract sealed class Contents {
    private static final Field STORAGE = Anatomy.field(DynamicObject.class, "extRef");

    final Object holder;

    private Contents(Object holder) {
        this.holder = holder;
    }

    static Contents of(Object holder) {
        Anatomy anatomy = Anatomy.of(holder);
        if (holder instanceof JSFunctionObject.Unbound function
                && function.getFunctionData().isBuiltin()
                && !function.getFunctionData().isConstructor()
                && Variables.areAllFixed(function)) {
            return new OfBuiltIn(function, anatomy.saved);
        }
        return anatomy.isOpen ? new OfFields(holder, anatomy.saved) : new OfContainer(holder);
    }

    /** Whether the object holds the same, bit for bit. */
    abstract boolean isCurrent();

    abstract void restore();

    /** An object of the engine, with the arrays that it refers to. */
    private static sealed class OfFields extends Contents {
        private final Field[] fields;
        private final @Nullable Object[] values;
        private final @Nullable Object[] copies;
        /** The fields that can change while the others stay. Storage that a shape does not use is not among them. */
        private final int[] checked;

        OfFields(Object holder, Field[] fields) {
            super(holder);
            this.fields = fields;
            values = new Object[fields.length];
            copies = new Object[fields.length];
            for (int i = 0; i < fields.length; i++) {
                Object value = Anatomy.get(fields[i], holder);
                values[i] = value;
                copies[i] = value != null && value.getClass().isArray() ? copyOf(value) : null;
            }
            IntList used = new IntArrayList(fields.length);
            for (int i = 0; i < fields.length; i++) {
                if (values[i] != null || !Anatomy.isPropertyStorage(fields[i])) {
                    used.add(i);
                }
            }
            checked = used.toIntArray();
        }

        @Override
        boolean isCurrent() {
            for (int i : checked) {
                Object now = Anatomy.get(fields[i], holder);
                if (!isSame(now, values[i]) || (copies[i] != null && !sameElements(now, copies[i]))) {
                    return false;
                }
            }
            return true;
        }

        @Override
        void restore() {
            for (int i = 0; i < fields.length; i++) {
                Object value = values[i];
                Object copy = copies[i];
                if (!isSame(Anatomy.get(fields[i], holder), value)) {
                    Anatomy.set(fields[i], holder, value);
                }
                if (copy != null) {
                    System.arraycopy(copy, 0, value, 0, Array.getLength(copy));
                }
            }
        }
    }

    /**
     * A built-in function with nothing that can be assigned to, so that any change gives it another shape or another
     * prototype. Most holders are these, and all are checked after every call.
     */
    private static final class OfBuiltIn extends OfFields {
        private final JSFunctionObject function;
        private final Shape shape;
        private final Object[] storage;
        private final Object[] stored;

        OfBuiltIn(JSFunctionObject function, Field[] fields) {
            super(function, fields);
            this.function = function;
            shape = function.getShape();
            storage = Anatomy.get(STORAGE, function) instanceof Object[] array ? array : new Object[0];
            stored = storage.clone();
        }

        @Override
        boolean isCurrent() {
            return isSame(function.getShape(), shape) && sameElements(storage, stored);
        }
    }

    /** An array, or a collection or buffer of the JDK. */
    private static final class OfContainer extends Contents {
        private final Object elements;

        OfContainer(Object holder) {
            super(holder);
            elements = elementsOf(holder);
        }

        @Override
        boolean isCurrent() {
            return sameElements(holder.getClass().isArray() ? holder : elementsOf(holder), elements);
        }

        @Override
        @SuppressWarnings("unchecked") // It puts back only what it took out.
        void restore() {
            if (isCurrent()) {
                return;
            }
            if (holder instanceof Map<?, ?> map && elements instanceof Object[] pairs) {
                map.clear();
                for (int i = 0; i < pairs.length; i += 2) {
                    ((Map<Object, Object>) map).put(pairs[i], pairs[i + 1]);
                }
            } else if (holder instanceof Collection<?> collection && elements instanceof Object[] members) {
                collection.clear();
                ((Collection<Object>) collection).addAll(Arrays.asList(members));
            } else if (holder instanceof ByteBuffer buffer) {
                buffer.put(0, (byte[]) elements);
            } else {
                System.arraycopy(elements, 0, holder, 0, Array.getLength(elements));
            }
        }
    }

    /** A new array of all that is in a container. A map's keys and values take turns. */
    static Object elementsOf(Object container) {
        if (container instanceof Map<?, ?> map) {
            List<Object> pairs = new ArrayList<>();
            map.forEach((key, value) -> {
                pairs.add(key);
                pairs.add(value);
            });
            return pairs.toArray();
        } else if (container instanceof Collection<?> collection) {
            return collection.toArray();
        } else if (container instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.limit()];
            buffer.get(0, bytes);
            return bytes;
        } else if (container instanceof Reference<?> reference) {
            return new Object[] {reference.get()};
        }
        return copyOf(container);
    }

    private static Object copyOf(Object array) {
        if (array instanceof Object[] objects) {
            return objects.clone();
        }
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return copy;
    }

    private static boolean sameElements(@Nullable Object array, @Nullable Object copy) {
        if (!(array instanceof Object[] now && copy instanceof Object[] then)) {
            return Objects.deepEquals(array, copy);
        }
        boolean same = now.length == then.length;
        for (int i = 0; same && i < now.length; i++) {
            same = isSame(now[i], then[i]);
        }
        return same;
    }

    /** Reading a field of a primitive type boxes it anew. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(@Nullable Object one, @Nullable Object other) {
        return one == other || ((one instanceof Number || one instanceof Boolean) && one.equals(other));
    }
}
