/** Graphs in files: the deps.json that the real runtime writes, and dagsh's own lossless form. */
@NullMarked
package dev.dagsh.simulator.format.capture;

import org.jspecify.annotations.NullMarked;
