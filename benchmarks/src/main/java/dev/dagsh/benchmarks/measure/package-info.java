/** What every pair uses: processes, JMH, scenes, targets and the printed tables. */
@NullMarked
package dev.dagsh.benchmarks.measure;

import org.jspecify.annotations.NullMarked;
