/** Searches every schedule of a model, for a fault or for a proof that there is none. */
@NullMarked
package dev.dagsh.simulator.search.explore;

import org.jspecify.annotations.NullMarked;
