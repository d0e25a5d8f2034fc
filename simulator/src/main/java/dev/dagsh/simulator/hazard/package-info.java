/** What can be told of a graph without running it: its own races, and whether its edges are those that inference gives. */
@NullMarked
package dev.dagsh.simulator.hazard;

import org.jspecify.annotations.NullMarked;
