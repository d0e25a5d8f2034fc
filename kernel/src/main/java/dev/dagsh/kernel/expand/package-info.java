/** Turns a kernel as written into a program: resolves names, folds constants, unrolls static loops and inlines calls. */
@NullMarked
package dev.dagsh.kernel.expand;

import org.jspecify.annotations.NullMarked;
