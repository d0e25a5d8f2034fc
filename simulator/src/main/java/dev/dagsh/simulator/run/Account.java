package dev.dagsh.simulator.run;

import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Phrase;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that there is to say of a fault, before it is put in words.
 *
 * @param what the broken promise
 * @param clue the cell that the fault points at and its value, if it points at one
 * @param waits for a deadlock, who waits for what
 */
public record Account(Phrase what, @Nullable Phrase clue, List<Phrase> waits) {
    /** The model must stand where the fault stopped it. */
    public static Account of(Model model, Fault fault) {
        Fault.Clue clue = fault.clue();
        Memory memory = model.memory();
        return new Account(
                fault.what(),
                clue == null
                        ? null
                        : Phrase.of(
                                clue.role(),
                                " ",
                                memory.layout().mention(clue.address(), memory.peek(clue.address())),
                                "."),
                fault.kind() == FaultKind.DEADLOCK ? model.waits() : List.of());
    }

    /** A sentence a line. */
    public Phrase whole() {
        return Phrase.join(
                "\n",
                Stream.of(Stream.of(what), Stream.ofNullable(clue), waits.stream())
                        .flatMap(part -> part)
                        .toList());
    }
}
