/** A run under a person's hand: steps forward and back, breakpoints and parked actors. */
@NullMarked
package dev.dagsh.simulator.diagnose.debug;

import org.jspecify.annotations.NullMarked;
