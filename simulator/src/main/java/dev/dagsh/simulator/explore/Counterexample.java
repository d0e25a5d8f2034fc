package dev.dagsh.simulator.explore;

import dev.dagsh.runtime.machine.FaultKind;
import it.unimi.dsi.fastutil.ints.IntList;

/**
 * A schedule that has ended in a fault on a real run.
 *
 * @param start which of the model's starting states it has
 * @param choices the actor of each step; for a livelock, up to where only a loop remains
 */
public record Counterexample(FaultKind kind, int start, IntList choices) {}
