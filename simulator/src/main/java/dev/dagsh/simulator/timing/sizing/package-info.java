/** The sizes to give a graph's rings: the least that fit, and those at which a timed run never waits for room. */
@NullMarked
package dev.dagsh.simulator.timing.sizing;

import org.jspecify.annotations.NullMarked;
