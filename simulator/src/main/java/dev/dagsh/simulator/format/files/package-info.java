/** Reading users' text and JSON with errors that name the place, and writing files whole or not at all. */
@NullMarked
package dev.dagsh.simulator.format.files;

import org.jspecify.annotations.NullMarked;
