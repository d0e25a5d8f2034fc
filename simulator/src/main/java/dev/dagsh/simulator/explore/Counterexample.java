package dev.dagsh.simulator.explore;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.replay.Schedule;

/** A schedule that has ended in that fault on a real run. */
public record Counterexample(FaultKind kind, Schedule schedule) {}
