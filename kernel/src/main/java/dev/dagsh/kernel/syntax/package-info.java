/** Reads Python: finds the kernels and outer names of a file, and parses the functions that kernels use. */
@NullMarked
package dev.dagsh.kernel.syntax;

import org.jspecify.annotations.NullMarked;
