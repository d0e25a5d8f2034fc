package dev.dagsh.runtime.machine;

import org.jspecify.annotations.Nullable;

/**
 * One protocol, as one actor runs it: a state machine whose steps are the constants of an enum.
 *
 * <p>It starts at the first constant. A step whose name starts with {@code THEN_} touches no shared state, and runs
 * straight after the step before it, with no chance for another actor in between. Every other step is one that a
 * strategy schedules and a trace shows.
 *
 * <p>A routine keeps all that it remembers in {@link Local}s, all declared before it builds any other routine.
 * They return to zero when it ends.
 */
public abstract class Routine<S extends Enum<S>> {
    private final Frame frame;
    private final String name;
    private final S[] steps;
    final int firstStep;
    private int firstLocal;
    private int endOfLocals;
    private @Nullable Subject subject;

    protected Routine(Frame frame, String name, S[] steps) {
        this.frame = frame;
        this.name = name;
        this.steps = steps;
        firstStep = frame.register(this, steps);
    }

    /** Takes a step, and returns the next. */
    protected abstract S advance(S step);

    /** What the actor waits for when it sleeps at this step. */
    protected Phrase waitsFor(S step) {
        return Phrase.of("work");
    }

    /** See {@link Actor#remark}. */
    protected String remark() {
        return "";
    }

    protected final Local local(String local, Format value) {
        Layout layout = frame.memory().layout();
        if (firstLocal == endOfLocals) {
            firstLocal = layout.size();
        } else if (endOfLocals != layout.size()) {
            throw new IllegalStateException("the locals of " + name + " must be declared together");
        }
        endOfLocals = layout.size() + 1;
        return frame.variable(name + "." + local, value);
    }

    protected final Local local(String local) {
        return local(local, Format.NUMBER);
    }

    protected final Subject subject(Format taskName) {
        subject = new Subject(local("task", taskName.orNone()));
        return subject;
    }

    protected final Local[] locals(String local, int count, Format value) {
        Local[] locals = new Local[count];
        for (int i = 0; i < count; i++) {
            locals[i] = local(local + i, value);
        }
        return locals;
    }

    /** Runs another routine, and goes on at {@code then}. With none to run, the result is zero. */
    protected final S call(@Nullable Routine<?> callee, S then) {
        frame.call(callee);
        return then;
    }

    /** Ends this routine, and runs another in its place. */
    protected final S handOver(@Nullable Routine<?> next) {
        frame.call(next);
        return done();
    }

    protected final S done() {
        return done(0);
    }

    /** Ends this routine with a value, which a {@code THEN_} step of its caller reads as {@link #result}. */
    protected final S done(int result) {
        frame.finish(result);
        frame.memory().clear(firstLocal, endOfLocals);
        return steps[0];
    }

    protected final int result() {
        return frame.result();
    }

    /** Sleeps until a cell that this step read changes, and then takes the step again. */
    protected final S await(S step) {
        frame.memory().sleep().block();
        return step;
    }

    /** See {@link Sleep#beginPass}. */
    protected final void beginPass() {
        frame.memory().sleep().beginPass();
    }

    /** See {@link Sleep#endPass}. */
    protected final S endPass(S first) {
        frame.memory().sleep().endPass();
        return first;
    }

    @SuppressWarnings("unchecked") // The frame pairs each constant with the routine that registered it.
    final int run(Enum<?> step) {
        return firstStep + advance((S) step).ordinal();
    }

    final int currentTask() {
        return subject == null ? Subject.NONE : subject.get();
    }

    final Phrase describeWait(int step) {
        return waitsFor(steps[step - firstStep]);
    }
}
