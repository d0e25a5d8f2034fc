/** Whole commands: their start-up, and how they grow with their input. */
@NullMarked
package dev.dagsh.benchmarks.commands;

import org.jspecify.annotations.NullMarked;
