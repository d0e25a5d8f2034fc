/** The files that graphs are read from and written to. */
@NullMarked
package dev.dagsh.simulator.format;

import org.jspecify.annotations.NullMarked;
