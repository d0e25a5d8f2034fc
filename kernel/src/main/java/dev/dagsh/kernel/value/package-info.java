/** Numbers, vectors and matrices, and the pure operations on them that folding and interpreting share. */
@NullMarked
package dev.dagsh.kernel.value;

import org.jspecify.annotations.NullMarked;
