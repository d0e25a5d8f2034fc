/** What is known of each defect, in words. Nothing that runs or judges a model reads it. */
@NullMarked
package dev.dagsh.simulator.diagnose.catalogue;

import org.jspecify.annotations.NullMarked;
