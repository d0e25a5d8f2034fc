/** A user's own protocol as a scene. */
@NullMarked
package dev.dagsh.simulator.protocol;

import org.jspecify.annotations.NullMarked;
