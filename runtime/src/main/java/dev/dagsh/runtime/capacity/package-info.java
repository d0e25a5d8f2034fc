/** What a graph asks of a chip runtime's rings, pools and fixed limits, worked out for all schedules with no run. */
@NullMarked
package dev.dagsh.runtime.capacity;

import org.jspecify.annotations.NullMarked;
