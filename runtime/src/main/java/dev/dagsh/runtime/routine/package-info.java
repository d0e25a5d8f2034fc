/** The threads of the three runtimes, as routines: a small class for each thing that a thread does. */
@NullMarked
package dev.dagsh.runtime.routine;

import org.jspecify.annotations.NullMarked;
