/** One run as bars on a track for each actor, and that as a picture or as trace events. */
@NullMarked
package dev.dagsh.simulator.timing.timeline;

import org.jspecify.annotations.NullMarked;
