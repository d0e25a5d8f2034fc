/** Picks out a run's steps: those that a filter names, or the few that caused its fault. */
@NullMarked
package dev.dagsh.simulator.diagnose.explain;

import org.jspecify.annotations.NullMarked;
