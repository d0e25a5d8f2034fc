/** How fast runs go, and how many it takes to find a defect. */
@NullMarked
package dev.dagsh.benchmarks.engine;

import org.jspecify.annotations.NullMarked;
