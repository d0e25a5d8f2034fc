/** What all three runtimes are built from: a planned graph laid out in a run's memory. */
@NullMarked
package dev.dagsh.runtime.routine.program;

import org.jspecify.annotations.NullMarked;
