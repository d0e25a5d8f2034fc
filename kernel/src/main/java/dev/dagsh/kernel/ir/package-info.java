/** A kernel after expansion: statements over pointers, with no names left to resolve. */
@NullMarked
package dev.dagsh.kernel.ir;

import org.jspecify.annotations.NullMarked;
