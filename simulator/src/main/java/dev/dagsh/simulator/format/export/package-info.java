/** Writers of the formats that a graph or a run can be saved in, one file each. */
@NullMarked
package dev.dagsh.simulator.format.export;

import org.jspecify.annotations.NullMarked;
