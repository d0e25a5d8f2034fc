/** Runs a program whole and split on the same memory, so that a bad split shows as a wrong value. */
@NullMarked
package dev.dagsh.kernel.verify;

import org.jspecify.annotations.NullMarked;
