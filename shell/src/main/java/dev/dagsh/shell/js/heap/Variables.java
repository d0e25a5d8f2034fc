package dev.dagsh.shell.js.heap;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameSlotKind;
import com.oracle.truffle.api.object.DynamicObjectLibrary;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The named parts of a holder: a scope's variables by slot, or an object's properties by key. Runs no getter. */
final class Variables {
    private Variables() {}

    static Map<Object, Object> of(Object holder) {
        Map<Object, Object> values = new LinkedHashMap<>();
        if (holder instanceof Frame frame) {
            for (int slot = 0; slot < frame.getFrameDescriptor().getNumberOfSlots(); slot++) {
                if (frame.getTag(slot) != FrameSlotKind.Illegal.tag) {
                    values.put(slot, frame.getValue(slot));
                }
            }
        } else if (holder instanceof JSDynamicObject object) {
            for (Property property : object.getShape().getPropertyListInternal(true)) {
                Object key = property.getKey();
                values.put(key, DynamicObjectLibrary.getUncached().getOrDefault(object, key, null));
            }
        }
        return values;
    }

    /** Whether it has no property that an assignment could change. */
    static boolean areAllFixed(JSDynamicObject object) {
        for (Property property : object.getShape().getProperties()) {
            if (JSProperty.isWritable(property)) {
                return false;
            }
        }
        return true;
    }

    /** As they were then. */
    static Map<Object, Object> of(Contents then) {
        Contents now = Contents.of(then.holder);
        then.restore();
        Map<Object, Object> values = of(then.holder);
        now.restore();
        return values;
    }

    /** The keys whose values differ. */
    static Set<Object> differing(Map<Object, Object> one, Map<Object, Object> other) {
        Set<Object> keys = new LinkedHashSet<>(one.keySet());
        keys.addAll(other.keySet());
        keys.removeIf(key -> isSame(one.get(key), other.get(key)));
        return keys;
    }

    static boolean isSame(@Nullable Object one, @Nullable Object other) {
        return Objects.equals(Encoding.token(one), Encoding.token(other));
    }

    /** @param value null to remove it */
    static void set(Object holder, Object key, @Nullable Object value) {
        if (holder instanceof Frame frame) {
            if (value == null) {
                frame.clear((Integer) key);
            } else {
                frame.setObject((Integer) key, value);
            }
        } else if (holder instanceof JSDynamicObject object) {
            DynamicObjectLibrary library = DynamicObjectLibrary.getUncached();
            if (value == null) {
                library.removeKey(object, key);
            } else if (!library.putIfPresent(object, key, value)) {
                library.putWithFlags(object, key, value, JSAttributes.getDefault());
            }
        }
    }

    static String name(Object holder, Object key) {
        return String.valueOf(
                holder instanceof Frame frame ? frame.getFrameDescriptor().getSlotName((Integer) key) : key);
    }
}
