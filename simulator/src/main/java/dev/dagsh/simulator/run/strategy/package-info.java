/** Who steps next, one file a strategy. None knows what the actors are doing, or which defect is on. */
@NullMarked
package dev.dagsh.simulator.run.strategy;

import org.jspecify.annotations.NullMarked;
