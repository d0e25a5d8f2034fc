/** Buffers, views of them, when two views overlap, and the map of who last wrote which. */
@NullMarked
package dev.dagsh.runtime.tensor;

import org.jspecify.annotations.NullMarked;
