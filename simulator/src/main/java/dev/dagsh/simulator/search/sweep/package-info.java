/** Many seeded runs of one scene, on all cores, and the counts that they add up to. */
@NullMarked
package dev.dagsh.simulator.search.sweep;

import org.jspecify.annotations.NullMarked;
