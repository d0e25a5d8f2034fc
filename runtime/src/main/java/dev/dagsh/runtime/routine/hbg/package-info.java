/** The runtime that builds its whole graph on the host first, and resolves it with wake lists. */
@NullMarked
package dev.dagsh.runtime.routine.hbg;

import org.jspecify.annotations.NullMarked;
