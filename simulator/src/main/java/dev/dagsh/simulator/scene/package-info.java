/** What is run, and what it is held to. */
@NullMarked
package dev.dagsh.simulator.scene;

import org.jspecify.annotations.NullMarked;
