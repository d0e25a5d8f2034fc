/** The host runtime: an orchestrator, one scheduler and a pool of workers. */
@NullMarked
package dev.dagsh.runtime.routine.host;

import org.jspecify.annotations.NullMarked;
