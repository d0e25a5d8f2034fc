package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * A model of a few short programs over three cells. If it hides its state, each program counter lives in a field, as
 * a generator's would, and the memory holds only a hash of it.
 */
final class Toy implements Model {
    static final int CELLS = 3;
    static final int BLOCKED = -1;

    /** Takes one step, and returns the next line or {@link #BLOCKED}. */
    interface Instruction {
        int run(Cells cells, int line);
    }

    private final Memory memory = new Memory();
    private final Events events = new Events();
    private final Cells cells = memory.layout().cells("cell", CELLS, Format.NUMBER, Format.NUMBER);
    private final List<Program> programs = new ArrayList<>();
    private final boolean hidesState;
    private final Memory.Snapshot initial;

    Toy(List<List<Instruction>> listings, boolean hidesState) {
        this.hidesState = hidesState;
        listings.forEach(listing -> programs.add(new Program("t" + programs.size(), listing)));
        memory.open(programs);
        initial = memory.snapshot();
    }

    static Instruction store(int cell, int value) {
        return (cells, line) -> {
            cells.store(cell, value);
            return line + 1;
        };
    }

    static Instruction await(int cell, int value) {
        return (cells, line) -> cells.load(cell) == value ? line + 1 : BLOCKED;
    }

    static Instruction lock(int cell) {
        return (cells, line) -> cells.cas(cell, 0, 1) ? line + 1 : BLOCKED;
    }

    static Instruction jumpIf(int cell, int value, int target) {
        return (cells, line) -> cells.load(cell) == value ? target : line + 1;
    }

    static Instruction failIf(int cell, int value) {
        return (cells, line) -> {
            if (cells.load(cell) == value) {
                throw new Fault(FaultKind.ASSERTION, "cell " + cell + " holds " + value + ".");
            }
            return line + 1;
        };
    }

    @Override
    public Memory memory() {
        return memory;
    }

    @Override
    public Events events() {
        return events;
    }

    @Override
    public List<? extends Actor> actors() {
        return programs;
    }

    @Override
    public void reset(int start) {
        memory.restore(initial);
        programs.forEach(program -> program.hiddenLine = 0);
    }

    @Override
    public boolean canSnapshot() {
        return !hidesState;
    }

    @Override
    public long expectedSteps() {
        return 20;
    }

    @Override
    public void judge() {}

    @Override
    public List<Table> describe() {
        return List.of();
    }

    private final class Program implements Actor {
        private final String name;
        private final List<Instruction> listing;
        private final Local place;
        private int hiddenLine;

        Program(String name, List<Instruction> listing) {
            this.name = name;
            this.listing = listing;
            place = memory.layout().local(name + ".place", Format.NUMBER);
        }

        @Override
        public void step() {
            int line = hidesState ? hiddenLine : place.get();
            int next = listing.get(line).run(cells, line);
            if (next == BLOCKED) {
                memory.sleep().block();
                return;
            }
            hiddenLine = next;
            place.set(hidesState ? next * 0x9E3779B97F4A7C15L : next);
            if (next == listing.size()) {
                memory.sleep().leave();
            }
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public Role role() {
            return Role.USER;
        }

        @Override
        public String nextStep() {
            return "line";
        }

        @Override
        public Phrase waitsFor() {
            return Phrase.of("a cell");
        }
    }
}
