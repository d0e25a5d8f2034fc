/** Where the time of a run goes: its account, its critical path, and the load on each type of core. */
@NullMarked
package dev.dagsh.simulator.timing;

import org.jspecify.annotations.NullMarked;
