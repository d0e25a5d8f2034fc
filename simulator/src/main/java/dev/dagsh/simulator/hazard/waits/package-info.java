/** Finds, without a run, the waits that can starve what they need. */
@NullMarked
package dev.dagsh.simulator.hazard.waits;

import org.jspecify.annotations.NullMarked;
