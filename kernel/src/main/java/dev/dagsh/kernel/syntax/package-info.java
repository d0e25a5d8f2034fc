/** Reads Python 3.12: the statements of a file, the names that each scope binds, and the kernels among its functions. */
@NullMarked
package dev.dagsh.kernel.syntax;

import org.jspecify.annotations.NullMarked;
