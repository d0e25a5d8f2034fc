/** The machine around a runtime: its checkers, the pool that its memory comes from, and the values in its tensors. */
@NullMarked
package dev.dagsh.simulator.scene.device;

import org.jspecify.annotations.NullMarked;
