package dev.dagsh.shell.js.heap;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that the user's functions could reach before any run: globals, built-ins, and what their closures hold. */
final class Originals {
    /** Past this many holders a function's own are watched for all, so that no two lists repeat them. */
    private static final int MOST_OF_ITS_OWN = 256;

    private final Encoding encoding;
    private final IdentityHashMap<Object, Original> byHolder = new IdentityHashMap<>();
    private final List<Original> all = new ArrayList<>();
    private final List<Original> common = new ArrayList<>();

    Originals(JSRealm realm, Encoding encoding) {
        this.encoding = encoding;
        share(reach(List.of(realm.getGlobalScope(), realm.getGlobalObject())));
        share(reach(intrinsics(realm)));
    }

    /** Some built-ins have no name, such as the prototype of generators. */
    private static List<Object> intrinsics(JSRealm realm) {
        List<Object> found = new ArrayList<>();
        for (Field field : JSRealm.class.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && JSDynamicObject.class.isAssignableFrom(field.getType())) {
                field.setAccessible(true);
                Object value = Anatomy.get(field, realm);
                if (value != null && Encoding.isHolder(value)) {
                    found.add(value);
                }
            }
        }
        return found;
    }

    @Nullable
    Original of(Object holder) {
        return byHolder.get(holder);
    }

    List<Original> all() {
        return all;
    }

    List<Original> common() {
        return common;
    }

    /** Takes in what a value can reach, in the clean state. Returns those that are not {@link #common}. */
    List<Original> include(Object root) {
        List<Original> own = reach(List.of(root));
        if (own.size() <= MOST_OF_ITS_OWN) {
            return own;
        }
        share(own);
        return List.of();
    }

    private void share(List<Original> originals) {
        originals.forEach(original -> original.isCommon = true);
        common.addAll(originals);
    }

    private List<Original> reach(List<Object> roots) {
        List<Original> reached = new ArrayList<>();
        Set<Original> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        roots.forEach(root -> meet(root, null, reached, seen));
        for (int next = 0; next < reached.size(); next++) {
            for (Object token : reached.get(next).tokens) {
                if (token != null && Encoding.isHolder(token)) {
                    meet(token, reached.get(next), reached, seen);
                }
            }
        }
        return reached;
    }

    private void meet(Object holder, @Nullable Original parent, List<Original> reached, Set<Original> seen) {
        Original original = byHolder.get(holder);
        if (original == null && holder instanceof Frame scope && !Engine.isUsers(scope)) {
            // What dagsh's own scripts keep is out of a user's reach, and no part of any state.
            original = new Original(-1, scope, List.of(), null);
            original.isCommon = true;
            byHolder.put(scope, original);
        } else if (original == null) {
            original = new Original(all.size(), holder, encoding.of(holder), parent);
            byHolder.put(holder, original);
            all.add(original);
        }
        if (!original.isCommon && seen.add(original)) {
            reached.add(original);
        }
    }
}
