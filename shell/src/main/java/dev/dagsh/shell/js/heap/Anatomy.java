package dev.dagsh.shell.js.heap;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.object.DynamicObject;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.SafeInteger;
import com.oracle.truffle.js.runtime.array.ScriptArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBase;
import com.oracle.truffle.js.runtime.builtins.JSClass;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSObjectFactory;
import com.oracle.truffle.js.runtime.objects.Dead;
import com.oracle.truffle.js.runtime.objects.JSOrdinaryObject;
import com.oracle.truffle.js.runtime.objects.Nullish;
import com.oracle.truffle.js.runtime.objects.PropertyProxy;
import com.oracle.truffle.js.runtime.util.ConcurrentWeakIdentityHashMap;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the objects of one Java class keep their state. The engine's own classes are read field by field, so a kind of
 * JavaScript object needs no code here: a map, a date and an iterator are saved in the same way.
 */
final class Anatomy {
    /** Code and constants of the engine, which no script can change. */
    private static final List<Class<?>> FIXED = List.of(
            Nullish.class,
            Dead.class,
            BigInt.class,
            SafeInteger.class,
            Enum.class,
            Node.class,
            JSRealm.class,
            JSContext.class,
            JSClass.class,
            JSFunctionData.class,
            JSObjectFactory.class,
            ScriptArray.class,
            PropertyProxy.class,
            ConcurrentWeakIdentityHashMap.class);

    private static final List<Class<?>> CONTAINERS =
            List.of(Collection.class, Map.class, ByteBuffer.class, Reference.class);

    private static final ClassValue<Anatomy> ALL = new ClassValue<>() {
        @Override
        protected Anatomy computeValue(Class<?> type) {
            return new Anatomy(type);
        }
    };

    /** Whether its objects hold state, or refer to those that do. Any other value stands for itself. */
    final boolean isHolder;
    /** Whether it is the engine's, and so has the fields below. */
    final boolean isOpen;
    /** The fields that can change, or hold an array. */
    final Field[] saved;
    /** The fields that say something which properties, elements and variables do not. */
    final Field[] telling;

    private Anatomy(Class<?> type) {
        isOpen = isOfTheEngine(type) && !isOneOf(FIXED, type);
        isHolder = isOpen || type.isArray() || isOneOf(CONTAINERS, type);
        List<Field> changing = new ArrayList<>();
        List<Field> own = new ArrayList<>();
        for (Class<?> owner = type; isOpen && isOfTheEngine(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers())) {
                    continue;
                }
                field.setAccessible(true);
                if (!Modifier.isFinal(field.getModifiers()) || field.getType().isArray()) {
                    changing.add(field);
                }
                if (!isStorage(owner)) {
                    own.add(field);
                }
            }
        }
        saved = changing.toArray(new Field[0]);
        telling = own.toArray(new Field[0]);
    }

    static Anatomy of(Object value) {
        return ALL.get(value.getClass());
    }

    /** A field that the engine does not offer. */
    static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError("this version of GraalJS has no " + owner.getSimpleName() + "." + name, e);
        }
    }

    static @Nullable Object get(Field field, Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new LinkageError("cannot read " + field, e);
        }
    }

    static void set(Field field, Object holder, @Nullable Object value) {
        try {
            field.set(holder, value);
        } catch (IllegalAccessException e) {
            throw new LinkageError("cannot write " + field, e);
        }
    }

    private static boolean isOfTheEngine(Class<?> type) {
        return type == DynamicObject.class
                || Frame.class.isAssignableFrom(type)
                || type.getName().startsWith("com.oracle.truffle.js.")
                || type.getName().startsWith("org.graalvm.collections.");
    }

    static boolean isPropertyStorage(Field field) {
        return field.getDeclaringClass() == DynamicObject.class
                || field.getDeclaringClass() == JSOrdinaryObject.DefaultLayout.class;
    }

    /** Equal values can be laid out in many ways in these, as the engine adapts to what it has seen. */
    private static boolean isStorage(Class<?> owner) {
        return owner == DynamicObject.class
                || owner == JSArrayBase.class
                || Frame.class.isAssignableFrom(owner)
                || JSOrdinaryObject.class.isAssignableFrom(owner);
    }

    private static boolean isOneOf(List<Class<?>> kinds, Class<?> type) {
        for (Class<?> kind : kinds) {
            if (kind.isAssignableFrom(type)) {
                return true;
            }
        }
        return false;
    }
}
