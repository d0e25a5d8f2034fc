/** The seam between a model and what runs it: actors that step over one flat memory and report events. */
@NullMarked
package dev.dagsh.runtime.machine;

import org.jspecify.annotations.NullMarked;
