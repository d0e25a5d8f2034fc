/** Runs the pairs that were asked for, and prints their ratios. */
@NullMarked
package dev.dagsh.benchmarks;

import org.jspecify.annotations.NullMarked;
