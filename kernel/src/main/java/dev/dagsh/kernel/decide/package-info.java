/** Cuts a program into constructs, finds what each must recompute, and decides whether they may be compiled apart. */
@NullMarked
package dev.dagsh.kernel.decide;

import org.jspecify.annotations.NullMarked;
