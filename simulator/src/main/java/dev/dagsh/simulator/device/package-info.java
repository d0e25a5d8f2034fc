/** The machine around a runtime: its checkers, the pool that its memory comes from, and what its steps cost. */
@NullMarked
package dev.dagsh.simulator.device;

import org.jspecify.annotations.NullMarked;
