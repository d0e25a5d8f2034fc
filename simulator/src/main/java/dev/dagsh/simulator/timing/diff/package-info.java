/** What differs between two graphs whose ids and addresses need not agree. */
@NullMarked
package dev.dagsh.simulator.timing.diff;

import org.jspecify.annotations.NullMarked;
