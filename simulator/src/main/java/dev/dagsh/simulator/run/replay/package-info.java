/** A run kept as its choices, taken again, and put in words step by step. */
@NullMarked
package dev.dagsh.simulator.run.replay;

import org.jspecify.annotations.NullMarked;
