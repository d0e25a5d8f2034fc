/** The promises that every run is held to, one file a promise. Checkers see events, and never which defect is on. */
@NullMarked
package dev.dagsh.simulator.scene.check;

import org.jspecify.annotations.NullMarked;
