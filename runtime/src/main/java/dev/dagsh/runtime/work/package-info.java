/** Sharing dagsh's own work among the machine's cores. Nothing here is simulated. */
@NullMarked
package dev.dagsh.runtime.work;

import org.jspecify.annotations.NullMarked;
