/** The TensorMap beside a scan and a hash map. */
@NullMarked
package dev.dagsh.benchmarks.tensormap;

import org.jspecify.annotations.NullMarked;
