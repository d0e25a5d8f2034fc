package dev.dagsh.shell.js.heap;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.js.runtime.builtins.JSArrayBase;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A holder that was there before any run, and what it held then. */
final class Original {
    final int number;
    final Object holder;
    final List<@Nullable Object> tokens;
    final Contents clean;
    /** The holder through which it was first found. */
    private final @Nullable Original parent;

    /** Whether it is watched in every call, and not only in those that can reach it. */
    boolean isCommon;

    Original(int number, Object holder, List<@Nullable Object> tokens, @Nullable Original parent) {
        this.number = number;
        this.holder = holder;
        this.tokens = tokens;
        this.parent = parent;
        clean = Contents.of(holder);
    }

    /** Whether it is a scope or a JavaScript object, and not one of the parts that the engine builds those from. */
    boolean isVisible() {
        return holder instanceof Frame || holder instanceof JSDynamicObject;
    }

    /** The scope or object that it is a part of, or itself. */
    Original owner() {
        return isVisible() || parent == null ? this : parent.owner();
    }

    /** How a script would name one of its variables, such as {@code seen.a}. */
    String nameOf(Object key) {
        String path = path();
        return (path.isEmpty() ? "" : path + ".") + Variables.name(holder, key);
    }

    /** How a script would name it; nothing for a scope. */
    String path() {
        String path = "";
        for (Original at = this; at.parent != null && !(at.holder instanceof Frame); at = at.parent) {
            String step = at.stepFrom(at.parent);
            path = path.isEmpty() || step.isEmpty() || path.startsWith("[") ? step + path : step + "." + path;
        }
        return path;
    }

    private String stepFrom(Original from) {
        for (Map.Entry<Object, Object> variable : Variables.of(from.clean).entrySet()) {
            if (holder.equals(variable.getValue())) {
                return Variables.name(from.holder, variable.getKey());
            }
        }
        return from.holder instanceof JSArrayBase && !(holder instanceof JSArrayBufferObject) ? "[]" : "";
    }
}
