package dev.dagsh.runtime.machine;

import dev.dagsh.runtime.input.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An actor made of {@link Routine}s. One cell holds its stack: a byte for each routine's step, innermost lowest. */
public final class Frame implements Actor {
    private static final int STEP_BITS = 8;
    private static final int STEP = (1 << STEP_BITS) - 1;

    private final Memory memory;
    private final int number;
    private final String name;
    private final Role role;
    private final Rank rank;
    private final @Nullable Lane lane;
    private final Local stack;

    // By step number. Zero is no step: an empty stack means that the actor has left.
    private final List<String> stepNames = new ArrayList<>(List.of("left"));
    private Routine<?>[] owners = new Routine<?>[1];
    private Enum<?>[] steps = new Enum<?>[1];
    private boolean[] followsOn = new boolean[1];
    private int entry;

    // Where the stack is kept. Every step begins by reading it, so it does not go through the local.
    private long[] cells = {};
    private int stackAt;

    // What the step just taken asked for. Nothing here lasts from one scheduled step to the next.
    private int callee;
    private boolean finished;
    private int result;

    /** An actor of the rank that is being laid out. */
    public Frame(Memory memory, int number, String name, Role role, @Nullable Lane lane) {
        this.number = number;
        this.memory = memory;
        this.name = name;
        this.role = role;
        this.lane = lane;
        rank = memory.layout().rank();
        stack = variable("next", this::showStep);
    }

    /** Names the routine that the actor starts in, and leaves at the end of. */
    public void runs(Routine<?> main) {
        entry = main.firstStep;
    }

    /** A private cell that, unlike a routine's local, lasts for the whole run. */
    public Local variable(String variable, Format value) {
        return memory.layout().local(name + "." + variable, value);
    }

    /** Its place among the model's actors. */
    public int number() {
        return number;
    }

    public Phrase mention() {
        return Phrase.actor(number, name);
    }

    /** Puts the actor at its first step, once the memory is open. */
    public void start() {
        cells = stack.cells();
        stackAt = stack.address();
        stack.set(entry);
        if (followsOn[entry]) {
            step();
        }
    }

    @Override
    public void step() {
        long top = cells[stackAt];
        do {
            int step = (int) top & STEP;
            int next = owners[step].run(steps[step]);
            top = finished ? top >>> STEP_BITS : (top & ~STEP) | next;
            finished = false;
            if (callee != 0) {
                if (top >>> (Long.SIZE - STEP_BITS) != 0) {
                    throw new IllegalStateException(name + " calls routines more than eight deep");
                }
                top = (top << STEP_BITS) | callee;
                callee = 0;
            }
        } while (followsOn[(int) top & STEP]);
        cells[stackAt] = top;
        if (top == 0) {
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
    public int rank() {
        return rank.number();
    }

    @Override
    public @Nullable Lane lane() {
        return lane;
    }

    @Override
    public String nextStep() {
        return showStep(stack.getLong());
    }

    @Override
    public List<String> stepNames() {
        return IntStream.range(1, stepNames.size())
                .filter(step -> !followsOn[step])
                .mapToObj(stepNames::get)
                .toList();
    }

    @Override
    public int subject() {
        int step = stack.get() & STEP;
        int task = step == 0 ? Subject.NONE : owners[step].currentTask();
        return task < 0 ? task : rank.firstTask() + task;
    }

    @Override
    public String remark() {
        int step = stack.get() & STEP;
        return step == 0 ? "" : owners[step].remark();
    }

    @Override
    public Phrase waitsFor() {
        int step = stack.get() & STEP;
        return step == 0 ? Phrase.of("nothing") : owners[step].describeWait(step);
    }

    private String showStep(long top) {
        return stepNames.get((int) top & STEP);
    }

    Memory memory() {
        return memory;
    }

    int register(Routine<?> routine, Enum<?>[] constants) {
        int first = owners.length;
        int end = first + constants.length;
        if (end > STEP + 1) {
            throw new IllegalStateException(name + " has more than " + STEP + " steps");
        }
        stepNames.addAll(Spelling.all(constants));
        owners = Arrays.copyOf(owners, end);
        Arrays.fill(owners, first, end, routine);
        steps = Arrays.copyOf(steps, end);
        System.arraycopy(constants, 0, steps, first, constants.length);
        followsOn = Arrays.copyOf(followsOn, end);
        for (Enum<?> constant : constants) {
            followsOn[first + constant.ordinal()] = constant.name().startsWith("THEN_");
        }
        return first;
    }

    void call(@Nullable Routine<?> routine) {
        callee = routine == null ? 0 : routine.firstStep;
        result = 0;
    }

    void finish(int value) {
        finished = true;
        result = value;
    }

    int result() {
        return result;
    }
}
