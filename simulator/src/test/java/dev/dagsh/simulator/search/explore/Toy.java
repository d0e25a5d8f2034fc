package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Cells;
import dev.dagsh.runtime.machine.Events;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Format;
import dev.dagsh.runtime.machine.GhostCells;
import dev.dagsh.runtime.machine.Local;
import dev.dagsh.runtime.machine.Memory;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.machine.Table;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.simulator.run.Scene;
import java.util.ArrayList;
import java.util.List;

/** A model of a few short programs over a few cells. */
final class Toy implements Model {
    static final int CELLS = 8;
    static final int BLOCKED = -1;

    /** Takes one step, and returns the next line or {@link #BLOCKED}. */
    interface Instruction {
        int run(Toy toy, int line);
    }

    private final Memory memory = new Memory();
    final Cells cells = memory.layout().cells("cell", CELLS, Format.NUMBER, Format.NUMBER);
    private final GhostCells count = memory.layout().ghosts("count", 1, Format.NUMBER, Format.NUMBER);
    private final Events events = new Events();
    private final List<Program> programs = new ArrayList<>();
    private final Memory.Snapshot initial;

    /** The last so many programs are cores, which the run does not wait for. */
    Toy(List<List<Instruction>> listings, int cores) {
        for (List<Instruction> listing : listings) {
            Actor.Role role = programs.size() < listings.size() - cores ? Actor.Role.USER : Actor.Role.CORE;
            programs.add(new Program("t" + programs.size(), role, listing));
        }
        memory.open(programs);
        initial = memory.snapshot();
    }

    static Scene scene(List<List<Instruction>> listings) {
        return scene(listings, 0);
    }

    static Scene scene(List<List<Instruction>> listings, int cores) {
        return new ModelScene(() -> new Toy(listings, cores), Settings.DEFAULT);
    }

    static Instruction store(int cell, int value) {
        return (toy, line) -> {
            toy.cells.store(cell, value);
            return line + 1;
        };
    }

    static Instruction add(int cell, int modulus) {
        return (toy, line) -> {
            toy.cells.store(cell, (toy.cells.load(cell) + 1) % modulus);
            return line + 1;
        };
    }

    static Instruction await(int cell, int value) {
        return (toy, line) -> toy.cells.load(cell) == value ? line + 1 : BLOCKED;
    }

    static Instruction lock(int cell) {
        return (toy, line) -> toy.cells.cas(cell, 0, 1) ? line + 1 : BLOCKED;
    }

    static Instruction jumpIf(int cell, int value, int target) {
        return (toy, line) -> toy.cells.load(cell) == value ? target : line + 1;
    }

    static Instruction failIf(int cell, int value) {
        return (toy, line) -> failUnless(toy.cells.load(cell) != value, line);
    }

    static Instruction storeAny(int cell, int values) {
        return (toy, line) -> store(cell, toy.memory.choose(values)).run(toy, line);
    }

    /** Alternative 0 jumps, and 1 goes on. */
    static Instruction mayJump(int target) {
        return (toy, line) -> toy.memory.choose(2) == 0 ? target : line + 1;
    }

    static Instruction tally() {
        return (toy, line) -> {
            toy.count.tally(0);
            return line + 1;
        };
    }

    static Instruction failIfTallied(int times) {
        return (toy, line) -> failUnless(toy.count.get(0) != times, line);
    }

    private static int failUnless(boolean holds, int line) {
        if (!holds) {
            throw new Fault(FaultKind.ASSERTION, "Line " + line + " failed.");
        }
        return line + 1;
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
        private final Role role;
        private final List<Instruction> listing;
        private final Local line;

        Program(String name, Role role, List<Instruction> listing) {
            this.name = name;
            this.role = role;
            this.listing = listing;
            line = memory.layout().local(name + ".line", Format.NUMBER);
        }

        @Override
        public void step() {
            int next = listing.get(line.get()).run(Toy.this, line.get());
            if (next == BLOCKED) {
                memory.sleep().block();
                return;
            }
            line.set(next);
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
            return role;
        }

        @Override
        public String nextStep() {
            return "line-" + line.get();
        }

        @Override
        public Phrase waitsFor() {
            return Phrase.of("a cell");
        }
    }
}
