/** Cuts a failing run down: first its scene, then its thread switches. */
@NullMarked
package dev.dagsh.simulator.diagnose.shrink;

import org.jspecify.annotations.NullMarked;
