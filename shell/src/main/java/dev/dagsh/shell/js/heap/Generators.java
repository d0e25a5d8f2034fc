package dev.dagsh.shell.js.heap;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.FrameSlotKind;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.control.AbstractGeneratorBlockNode;
import com.oracle.truffle.js.nodes.control.YieldNode;
import com.oracle.truffle.js.runtime.builtins.JSFunction.GeneratorState;
import com.oracle.truffle.js.runtime.builtins.JSGeneratorObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/**
 * Clears what a suspended generator will never read again: its dead variables, and more. The engine leaves old values in the slots that it makes for
 * itself, and with those no loop would come back to a state.
 */
final class Generators {
    private static final Field BLOCK_STATE = Anatomy.field(AbstractGeneratorBlockNode.class, "stateSlot");

    private static final Field YIELD_STATE = Anatomy.field(YieldNode.class.getSuperclass(), "stateSlot");

    /** A yield, which is the one that the generator stands at if its state is set, and the variables dead there. */
    private record Pause(int state, IntList dead) {}

    /** A slot that keeps an operand across a yield: it is live once its block is past the statement that writes it. */
    private record Operand(int slot, int blockState, int statement) {}

    /**
     * @param transients slots that are written before each use
     * @param states slots that say where to resume, in which 0 and {@code undefined} both mean "at the start"
     */
    private record Slots(IntList transients, IntList states, List<Operand> operands, List<Pause> pauses) {}

    private final IdentityHashMap<CallTarget, Slots> known = new IdentityHashMap<>();

    void tidy(JSGeneratorObject generator) {
        if (generator.getGeneratorState() != GeneratorState.SuspendedYield) {
            return;
        }
        Frame frame = generator.getGeneratorContext();
        Slots slots = known.computeIfAbsent(generator.getGeneratorTarget(), code -> slotsOf(code, frame));
        for (int i = 0; i < slots.transients.size(); i++) {
            frame.setObject(slots.transients.getInt(i), Undefined.instance);
        }
        for (Operand operand : slots.operands) {
            if (resumesAt(frame, operand.blockState) <= operand.statement) {
                frame.setObject(operand.slot, Undefined.instance);
            }
        }
        for (int i = 0; i < slots.states.size(); i++) {
            int slot = slots.states.getInt(i);
            if (frame.isInt(slot) && frame.getInt(slot) == 0) {
                frame.setObject(slot, Undefined.instance);
            }
        }
        for (Pause pause : slots.pauses) {
            if (!Undefined.instance.equals(frame.getValue(pause.state))) {
                pause.dead.forEach(slot -> forget(frame, slot));
            }
        }
    }

    /** A variable that has yet to be declared must stay so. */
    private static void forget(Frame frame, int slot) {
        if (frame.getTag(slot) != FrameSlotKind.Illegal.tag) {
            frame.setObject(slot, Undefined.instance);
        }
    }

    private static int resumesAt(Frame frame, int state) {
        return frame.isInt(state) ? frame.getInt(state) : 0;
    }

    private static Slots slotsOf(CallTarget code, Frame frame) {
        FrameDescriptor descriptor = frame.getFrameDescriptor();
        Slots slots = new Slots(new IntArrayList(), new IntArrayList(), new ArrayList<>(), new ArrayList<>());
        for (int slot = 0; slot < descriptor.getNumberOfSlots(); slot++) {
            String name = String.valueOf(descriptor.getSlotName(slot));
            if (name.equals("<yieldvalue>") || name.equals("<yieldresult>")) {
                slots.transients.add(slot);
            } else if (name.startsWith(":generatorstate:")) {
                slots.states.add(slot);
            }
        }
        for (AbstractGeneratorBlockNode block : NodeUtil.findAllNodeInstances(
                ((RootCallTarget) code).getRootNode(), AbstractGeneratorBlockNode.class)) {
            int state = (Integer) Objects.requireNonNull(Anatomy.get(BLOCK_STATE, block));
            JavaScriptNode[] statements = block.getStatements();
            for (int i = 0; i < statements.length; i++) {
                if (statements[i] instanceof JSWriteFrameSlotNode write
                        && write.getIdentifier().toString().startsWith(":generatorexpr:")) {
                    slots.operands.add(new Operand(write.getSlotIndex(), state, i));
                }
            }
        }
        RootNode root = ((RootCallTarget) code).getRootNode();
        Liveness liveness = new Liveness(root, descriptor);
        for (JavaScriptNode node : NodeUtil.findAllNodeInstances(root, JavaScriptNode.class)) {
            if (YIELD_STATE.getDeclaringClass().isInstance(node)) {
                int state = (Integer) Objects.requireNonNull(Anatomy.get(YIELD_STATE, node));
                slots.pauses.add(new Pause(state, liveness.deadAt(node)));
            }
        }
        return slots;
    }
}
