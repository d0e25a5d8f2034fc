/**
 * Saves, compares and restores the state of running JavaScript, suspended generators included. This is the only code
 * that looks inside GraalJS, and so the only code that a new version of the engine can break: {@code HiddenStateTest}
 * and {@code AutomatonTest} fail if it does.
 */
@NullMarked
package dev.dagsh.shell.js.heap;

import org.jspecify.annotations.NullMarked;
