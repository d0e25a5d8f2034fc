package dev.dagsh.simulator.search.explore;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.run.replay.Schedule;

/** A schedule that has ended in that fault on a real run. */
public record Counterexample(FaultKind kind, Schedule schedule) {}
