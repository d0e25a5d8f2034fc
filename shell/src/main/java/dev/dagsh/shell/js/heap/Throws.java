package dev.dagsh.shell.js.heap;

import com.oracle.js.parser.ir.Module.ImportPhase;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.nodes.access.GlobalPropertyNode;
import com.oracle.truffle.js.nodes.access.JSReadFrameSlotNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.access.PropertyNode;
import com.oracle.truffle.js.nodes.access.ReadElementNode;
import com.oracle.truffle.js.nodes.control.ThrowNode;
import com.oracle.truffle.js.nodes.control.TryCatchNode;
import com.oracle.truffle.js.nodes.function.JSFunctionExpressionNode;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSArrayBase;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSModuleNamespaceObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.objects.ExportResolution;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether a function has an {@code assert} or a {@code throw} that it does not catch: its own, or in a function that it
 * can call. It reads the engine's syntax trees, and follows the names in them to the values that they have now.
 */
public final class Throws {
    private static final Field TRY_BLOCK = Anatomy.field(TryCatchNode.class, "tryBlock");

    /** A function inside another, which counts only if its name is used. */
    private record Inner(String name, JSFunctionData code, Frame scope) {}

    private final JSRealm realm = JSRealm.get(null);
    private final Encoding encoding = new Encoding();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<JSObject> objects = new ArrayList<>();
    private final List<Inner> inner = new ArrayList<>();
    private final Set<String> variables = new HashSet<>();
    private final Set<String> keys = new HashSet<>();
    private boolean computesKeys;
    private boolean found;

    private Throws() {}

    public static boolean within(Object function) {
        Throws search = new Throws();
        search.value(function);
        for (int known = -1; !search.found && known < search.progress(); ) {
            known = search.progress();
            search.followNames();
        }
        return search.found;
    }

    private int progress() {
        return seen.size() + variables.size() + keys.size();
    }

    private void followNames() {
        for (Inner function : List.copyOf(inner)) {
            if (variables.contains(function.name) && seen.add(function)) {
                code(function.code, function.scope);
            }
        }
        boolean anyKey = computesKeys || keys.contains("values") || keys.contains("entries");
        for (JSObject object : List.copyOf(objects)) {
            Variables.of(object).forEach((key, value) -> {
                if (keys.contains(key.toString()) || (anyKey && !object.equals(realm.getGlobalObject()))) {
                    value(value);
                }
            });
        }
    }

    private void value(@Nullable Object value) {
        if (found || value == null || !Encoding.isHolder(value) || !seen.add(value)) {
            return;
        }
        if (value instanceof JSFunctionObject.Bound bound) {
            value(bound.getBoundTargetFunction());
            value(bound.getBoundThis());
        } else if (value instanceof JSFunctionObject function) {
            function(function);
        } else if (value instanceof ExportResolution imported && !imported.isNamespace()) {
            value(variable(
                    imported.getModule().getEnvironment(),
                    imported.getBindingName().toString()));
        } else if (value instanceof ExportResolution imported) {
            value(imported.getModule().getModuleNamespace(ImportPhase.Evaluation));
        } else if (value instanceof JSObject object && !isCollection(object)) {
            objects.add(object);
            value(JSObjectUtil.getPrototype(object));
        } else if (!(value instanceof Frame)) {
            encoding.of(value).forEach(this::value);
        }
    }

    private static boolean isCollection(JSObject object) {
        return object instanceof JSArrayBase
                || object instanceof JSMapObject
                || object instanceof JSSetObject
                || object instanceof JSModuleNamespaceObject;
    }

    private void function(JSFunctionObject function) {
        JSFunctionData code = function.getFunctionData();
        if (code.isBuiltin()) {
            return;
        }
        code.materialize();
        if (!Engine.isUsers(code.getRootNode())) {
            found = code.getName().toString().equals("assert");
            return;
        }
        objects.add(function);
        value(code.isConstructor() ? JSFunction.getClassPrototype(function) : null);
        code(code, function.getEnclosingFrame());
    }

    private void code(JSFunctionData code, Frame scope) {
        // Calling a generator or an async function runs nothing that could fail the caller.
        if (!code.isGenerator() && !code.isAsync()) {
            code.materialize();
            node(code.getRootNode(), scope);
        }
    }

    private void node(Node node, Frame scope) {
        if (node instanceof ThrowNode) {
            found = true;
        } else if (node instanceof JSFunctionExpressionNode function) {
            if (node.getParent() instanceof JSWriteFrameSlotNode declared) {
                inner.add(new Inner(declared.getIdentifier().toString(), function.getFunctionData(), scope));
            } else {
                code(function.getFunctionData(), scope);
            }
        } else if (node instanceof JSReadFrameSlotNode read) {
            variables.add(read.getIdentifier().toString());
            value(variable(scope, read.getIdentifier().toString()));
        } else if (node instanceof GlobalPropertyNode global) {
            value(Variables.of(realm.getGlobalScope()).get(global.getPropertyKey()));
            value(Variables.of(realm.getGlobalObject()).get(global.getPropertyKey()));
        } else if (node instanceof PropertyNode property) {
            keys.add(property.getPropertyKey().toString());
        }
        computesKeys |= node instanceof ReadElementNode;
        Object caught = node instanceof TryCatchNode ? Anatomy.get(TRY_BLOCK, node) : null;
        for (Node child : node.getChildren()) {
            if (!child.equals(caught)) {
                node(child, scope);
            }
        }
    }

    private static @Nullable Object variable(Frame innermost, String name) {
        for (Frame scope = innermost; !scope.equals(JSFrameUtil.NULL_MATERIALIZED_FRAME); ) {
            Object parent = null;
            for (Map.Entry<Object, Object> variable : Variables.of(scope).entrySet()) {
                String slot = Variables.name(scope, variable.getKey());
                if (slot.equals(name) && !name.startsWith("<")) {
                    return variable.getValue();
                }
                parent = slot.equals("<parent>") ? variable.getValue() : parent;
            }
            scope = parent instanceof Frame block ? block : JSFrameUtil.getParentFrame(scope);
        }
        return null;
    }
}
