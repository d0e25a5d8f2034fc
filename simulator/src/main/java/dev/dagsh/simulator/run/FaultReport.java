package dev.dagsh.simulator.run;

import dev.dagsh.runtime.machine.FaultKind;

/**
 * A fault as people read it.
 *
 * @param message whole sentences, one a line
 * @param actor who took the last step; for a deadlock, the first actor that waits
 * @param step the last step, counted from 1
 */
public record FaultReport(FaultKind kind, String message, String actor, long step) {}
