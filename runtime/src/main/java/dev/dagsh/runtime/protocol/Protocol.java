package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.input.BadInputException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a user says of their protocol.
 *
 * @param cells each cell's first value, by its name
 * @param actors how to start each actor's code afresh, by its name
 * @param always holds of memory from the start, and after each change
 * @param atEnd holds of memory when every actor has finished
 */
public record Protocol(
        MemoryModel memoryModel,
        Map<String, Long> cells,
        Map<String, Supplier<Coroutine>> actors,
        @Nullable Condition always,
        @Nullable Condition atEnd) {
    /** The largest magnitude that a cell can hold: every such integer is exact as a double. */
    public static final long MAX_VALUE = (1L << 53) - 1;

    private static final int MAX_ACTORS = 64;
    private static final int MAX_CELLS = 1024;
    private static final int MAX_BUFFERS = 4096;

    public Protocol {
        if (actors.isEmpty() || actors.size() > MAX_ACTORS) {
            throw new BadInputException("a protocol has 1 to " + MAX_ACTORS + " actors, not " + actors.size());
        }
        if (cells.size() > MAX_CELLS) {
            throw new BadInputException("a protocol has at most " + MAX_CELLS + " cells, not " + cells.size());
        }
        if (memoryModel == MemoryModel.PSO && actors.size() * cells.size() > MAX_BUFFERS) {
            throw new BadInputException("under pso each actor has a store buffer for each cell, and the limit is "
                    + MAX_BUFFERS + " buffers; this protocol would have " + actors.size() * cells.size());
        }
        for (String actor : actors.keySet()) {
            if (actor.isBlank() || actor.contains(",") || actor.contains(StoreBuffer.SUFFIX)) {
                throw new BadInputException(
                        "'" + actor + "' cannot name an actor; use some text with no comma or " + StoreBuffer.SUFFIX);
            }
        }
        if (cells.keySet().stream().anyMatch(String::isBlank)) {
            throw new BadInputException("a cell's name cannot be blank");
        }
        cells = Collections.unmodifiableMap(new LinkedHashMap<>(cells));
        actors = Collections.unmodifiableMap(new LinkedHashMap<>(actors));
    }
}
