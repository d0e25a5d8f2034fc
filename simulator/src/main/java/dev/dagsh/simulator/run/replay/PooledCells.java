package dev.dagsh.simulator.run.replay;

import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Region;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** What a run inherits from the memory pool, by the cells' names, which outlast a change of layout. */
public final class PooledCells {
    private PooledCells() {}

    /** Those that are not zero, in address order. */
    public static Map<String, Long> read(Memory memory) {
        Map<String, Long> cells = new LinkedHashMap<>();
        addresses(memory)
                .filter(address -> memory.peek(address) != 0)
                .forEach(address -> cells.put(memory.layout().nameOf(address), memory.peek(address)));
        return Collections.unmodifiableMap(cells);
    }

    static void write(Memory memory, Map<String, Long> cells) {
        addresses(memory)
                .forEach(address ->
                        memory.poke(address, cells.getOrDefault(memory.layout().nameOf(address), 0L)));
    }

    private static IntStream addresses(Memory memory) {
        return memory.layout().regions().stream()
                .filter(region -> region.kind() == Region.Kind.POOLED)
                .flatMapToInt(region -> IntStream.range(region.base(), region.base() + region.length()));
    }
}
