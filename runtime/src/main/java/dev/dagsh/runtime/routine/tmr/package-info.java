/** The runtime whose orchestrator runs beside the schedulers, and reuses slots and memory in rings. */
@NullMarked
package dev.dagsh.runtime.routine.tmr;

import org.jspecify.annotations.NullMarked;
