package dev.dagsh.simulator.scene.check;

import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Probe;
import dev.dagsh.runtime.machine.Region;
import java.util.Arrays;

/** {@code sanitize memory}: no pooled cell is read before this run has written it, whatever it happens to hold. */
public final class MemorySanitizer implements Probe {
    private final Memory memory;
    private final int[] pooled;
    private final GhostCells written;

    /** Watches the cells at those addresses, which ascend. The memory must not be open yet. */
    public MemorySanitizer(Memory memory, int[] pooled) {
        this.memory = memory;
        this.pooled = pooled.clone();
        Format cell = index -> memory.layout().nameOf(pooled[(int) index]);
        written = memory.layout().ghosts("written", pooled.length, cell, Format.FLAG);
    }

    @Override
    public void read(int address) {
        int index = Arrays.binarySearch(pooled, address);
        if (index >= 0 && written.peek(index) == 0) {
            Region region = memory.layout().regionOf(address);
            throw new Fault(
                    FaultKind.UNINITIALIZED_READ,
                    region.name() + ", in pooled memory, was read before this run had written it.",
                    new Fault.Clue("The value came from", address));
        }
    }

    @Override
    public void write(int address, long before, long after) {
        int index = Arrays.binarySearch(pooled, address);
        if (index >= 0 && written.peek(index) == 0) {
            written.set(index, 1);
        }
    }
}
