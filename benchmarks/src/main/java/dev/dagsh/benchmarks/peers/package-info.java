/** dagsh beside Lincheck and SPIN. */
@NullMarked
package dev.dagsh.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
