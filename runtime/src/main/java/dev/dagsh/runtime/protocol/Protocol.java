package dev.dagsh.runtime.protocol;

import dev.dagsh.runtime.input.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a user says of their protocol.
 *
 * @param actors their names, in the order by which the code numbers them
 * @param always holds of memory from the start, and after each change
 * @param atEnd holds of memory when every actor has finished
 * @param sometimes each should hold at some time in some run; by name, in the user's order
 */
public record Protocol(
        MemoryModel memoryModel,
        CellNames cells,
        List<String> actors,
        Code code,
        Optional<Code.Condition> always,
        Optional<Code.Condition> atEnd,
        Map<String, Code.Condition> sometimes) {
    /** The largest magnitude that a cell can hold: every such integer is exact as a double. */
    public static final long MAX_VALUE = (1L << 53) - 1;

    private static final int MAX_ACTORS = 64;
    private static final int MAX_BUFFERS = 4096;

    public Protocol {
        if (actors.isEmpty() || actors.size() > MAX_ACTORS) {
            throw new BadInputException("a protocol has 1 to " + MAX_ACTORS + " actors, not " + actors.size());
        }
        requireRoom(memoryModel, actors.size() * cells.size());
        for (String actor : actors) {
            if (actor.isBlank() || actor.contains(",") || actor.contains(StoreBuffer.SUFFIX)) {
                throw new BadInputException(
                        "'" + actor + "' cannot name an actor; use some text with no comma or " + StoreBuffer.SUFFIX);
            }
        }
    }

    static void requireRoom(MemoryModel model, int pairs) {
        if (model == MemoryModel.PSO && pairs > MAX_BUFFERS) {
            throw new BadInputException("under pso each actor has a store buffer for each cell, and the limit is "
                    + MAX_BUFFERS + " buffers; this protocol would have " + pairs);
        }
    }
}
