/** The dump: one file that holds a run, its scene and the state where it stopped. */
@NullMarked
package dev.dagsh.simulator.diagnose.dump;

import org.jspecify.annotations.NullMarked;
