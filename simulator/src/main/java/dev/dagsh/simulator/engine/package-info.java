/** One run of a model, from its first step to its verdict. */
@NullMarked
package dev.dagsh.simulator.engine;

import org.jspecify.annotations.NullMarked;
