package dev.dagsh.shell.js.heap;

import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.js.nodes.JSFrameSlot;
import com.oracle.truffle.js.nodes.access.FrameSlotNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.control.AbstractGeneratorBlockNode;
import com.oracle.truffle.js.nodes.function.BlockScopeNode;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Which of a generator's own variables are dead at a yield, so that states which differ only in those can merge. One is
 * dead if every read of it has been passed and no loop leads back to any. When in doubt, it is live.
 */
final class Liveness {
    private final FrameDescriptor variables;
    private final List<FrameSlotNode> reads = new ArrayList<>();
    /** These reach variables by ways that the syntax tree does not show. */
    private final boolean hasHiddenReads;

    Liveness(RootNode code, FrameDescriptor variables) {
        this.variables = variables;
        String text = code.getSourceSection().getCharacters().toString();
        hasHiddenReads = text.contains("eval") || text.contains("arguments") || text.contains("\\u");
        for (FrameSlotNode use : NodeUtil.findAllNodeInstances(code, FrameSlotNode.class)) {
            if (!(use instanceof JSWriteFrameSlotNode) && use.getSlotIndex() < variables.getNumberOfSlots()) {
                reads.add(use);
            }
        }
    }

    IntList deadAt(Node yield) {
        BitSet live = new BitSet();
        for (FrameSlotNode read : reads) {
            // A read of another scope's slot with the same number only makes this one live.
            if (!live.get(read.getSlotIndex()) && canFollow(read, yield)) {
                live.set(read.getSlotIndex());
            }
        }
        IntList dead = new IntArrayList();
        for (int slot = 0; slot < variables.getNumberOfSlots() && !hasHiddenReads; slot++) {
            if (!live.get(slot)
                    && !JSFrameUtil.isInternal(variables, slot)
                    && !JSFrameUtil.isClosedOver(JSFrameSlot.fromIndexedFrameSlot(variables, slot))) {
                dead.add(slot);
            }
        }
        return dead;
    }

    private static boolean canFollow(FrameSlotNode read, Node yield) {
        Node common = yield;
        while (!holds(common, read)) {
            common = common.getParent();
        }
        boolean passed = common.equals(yield)
                || (common.getParent() instanceof AbstractGeneratorBlockNode block && comesFirst(block, read, yield));
        return !passed || isInLoop(common, read.getSlotIndex());
    }

    private static boolean comesFirst(AbstractGeneratorBlockNode block, Node one, Node other) {
        for (Node statement : block.getStatements()) {
            if (holds(statement, other)) {
                return false;
            } else if (holds(statement, one)) {
                return true;
            }
        }
        return false;
    }

    /** A loop outside the variable's block does not count: the variable ends with the block. */
    private static boolean isInLoop(Node start, int slot) {
        for (Node node = start; node != null; node = node.getParent()) {
            if (node instanceof LoopNode) {
                return true;
            } else if (node instanceof BlockScopeNode scope
                    && scope.getFrameStart() <= slot
                    && slot < scope.getFrameEnd()) {
                return false;
            }
        }
        return false;
    }

    private static boolean holds(Node ancestor, Node descendant) {
        Node node = descendant;
        while (node != null && !node.equals(ancestor)) {
            node = node.getParent();
        }
        return node != null;
    }
}
