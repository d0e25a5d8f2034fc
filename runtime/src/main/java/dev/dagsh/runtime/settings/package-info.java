/** What a run is configured by: the runtime, its sizes, and which defects are switched on. */
@NullMarked
package dev.dagsh.runtime.settings;

import org.jspecify.annotations.NullMarked;
