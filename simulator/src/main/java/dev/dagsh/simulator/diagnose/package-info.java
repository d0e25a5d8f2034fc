/** From a fault to its cause. */
@NullMarked
package dev.dagsh.simulator.diagnose;

import org.jspecify.annotations.NullMarked;
