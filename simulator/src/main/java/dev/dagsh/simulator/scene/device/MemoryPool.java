package dev.dagsh.simulator.scene.device;

import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a runtime's arena comes from. The graph is copied over the start of it, but the pooled cells keep what was
 * there: zeroes, a fill byte, or whatever another scene left there under its own layout.
 */
final class MemoryPool {
    private final Memory memory;
    private final int[] addresses;

    /** How far each of those is into its arena. */
    private final int[] offsets;

    private final long fill;
    private final String fillName;
    private final List<EarlierScenes.Leavings> earlier;

    /** @param arenas where that of each rank begins, ascending */
    MemoryPool(Memory memory, Settings settings, int[] arenas) {
        this.memory = memory;
        addresses = memory.layout().regions().stream()
                .filter(region -> region.kind() == Region.Kind.POOLED)
                .flatMapToInt(region -> IntStream.range(region.base(), region.base() + region.length()))
                .toArray();
        offsets = Arrays.stream(addresses)
                .map(address -> address
                        - Arrays.stream(arenas)
                                .filter(start -> start <= address)
                                .max()
                                .orElse(0))
                .toArray();
        fill = settings.fillByte() * 0x0101_0101_0101_0101L;
        fillName = settings.text(Setting.MEMORY);
        earlier = settings.recyclesMemory() && addresses.length > 0 ? EarlierScenes.LEAVINGS : List.of();
    }

    int[] addresses() {
        return addresses.clone();
    }

    int fillings() {
        return Math.max(1, earlier.size());
    }

    /** For memory that has just been reset to zero. */
    void fill(int filling) {
        if (!earlier.isEmpty()) {
            for (int cell = 0; cell < addresses.length; cell++) {
                memory.poke(addresses[cell], earlier.get(filling).at(offsets[cell]));
            }
        } else if (fill != 0) {
            for (int address : addresses) {
                memory.poke(address, fill);
            }
        }
    }

    String describe(int filling) {
        if (!earlier.isEmpty()) {
            return "left over from an earlier scene of " + earlier.get(filling).scene;
        }
        return fill == 0 ? "as the run began" : "the pool's fill, " + fillName;
    }
}
