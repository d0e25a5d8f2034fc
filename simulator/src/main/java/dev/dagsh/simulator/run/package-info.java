/** One run of a model, from its first step to its verdict. */
@NullMarked
package dev.dagsh.simulator.run;

import org.jspecify.annotations.NullMarked;
