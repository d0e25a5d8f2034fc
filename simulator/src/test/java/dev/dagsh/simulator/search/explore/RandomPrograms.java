package dev.dagsh.simulator.search.explore;

import static dev.dagsh.simulator.search.explore.Toy.add;
import static dev.dagsh.simulator.search.explore.Toy.await;
import static dev.dagsh.simulator.search.explore.Toy.failIf;
import static dev.dagsh.simulator.search.explore.Toy.failIfTallied;
import static dev.dagsh.simulator.search.explore.Toy.jumpIf;
import static dev.dagsh.simulator.search.explore.Toy.lock;
import static dev.dagsh.simulator.search.explore.Toy.mayJump;
import static dev.dagsh.simulator.search.explore.Toy.store;
import static dev.dagsh.simulator.search.explore.Toy.storeAny;
import static dev.dagsh.simulator.search.explore.Toy.tally;

import dev.dagsh.simulator.run.Scene;
import dev.dagsh.simulator.search.explore.Toy.Instruction;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Toy scenes that give each reduction something to do: twins, cells of one's own, cores that are polled, choices. */
final class RandomPrograms {
    private static final int COMMON_CELLS = 3;

    private RandomPrograms() {}

    static Scene scene(int seed) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        int actors = 2 + random.nextInt(3);
        List<List<Instruction>> programs = new ArrayList<>();
        while (programs.size() < actors) {
            List<Instruction> program = program(random, programs.size(), actors);
            if (!programs.isEmpty() && random.nextInt(3) == 0) {
                List<Instruction> copy = new ArrayList<>(programs.get(programs.size() - 1));
                // Nearly a twin is the hard case.
                if (random.nextBoolean()) {
                    copy.set(copy.size() - 1, store(random.nextInt(COMMON_CELLS), 1));
                }
                program = copy;
            }
            programs.add(program);
        }
        return Toy.scene(programs, random.nextInt(3) == 0 ? 1 + random.nextInt(actors - 1) : 0);
    }

    private static List<Instruction> program(Random random, int me, int actors) {
        int lines = 2 + random.nextInt(actors == 4 ? 3 : 4);
        List<Instruction> program = new ArrayList<>();
        // A count in a loop would never come back to a state.
        if (random.nextInt(4) == 0) {
            program.add(tally());
        }
        int first = program.size();
        while (program.size() < lines) {
            int written = random.nextBoolean() ? COMMON_CELLS + me : random.nextInt(COMMON_CELLS);
            int read = random.nextInt(COMMON_CELLS + actors);
            int value = random.nextInt(2);
            int target = first + random.nextInt(lines + 1 - first);
            program.add(
                    switch (random.nextInt(24)) {
                        case 0 -> await(read, value);
                        case 1 -> lock(written);
                        case 2 -> failIf(read, 1 + value);
                        case 3 -> failIfTallied(1 + value);
                        case 4 -> mayJump(target);
                        case 5 -> storeAny(written, 3);
                        case 6, 7, 8 -> add(written, 3);
                        case 9, 10, 11, 12, 13, 14 -> jumpIf(read, value, target);
                        default -> store(written, random.nextInt(3));
                    });
        }
        return program;
    }
}
