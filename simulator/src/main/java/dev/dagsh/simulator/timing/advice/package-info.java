/** What to change in a graph, found by experiment: each change is tried in paired timed runs. */
@NullMarked
package dev.dagsh.simulator.timing.advice;

import org.jspecify.annotations.NullMarked;
