/** A user's own protocol as a model: actors that are automata, named cells, and a memory model between them. */
@NullMarked
package dev.dagsh.runtime.protocol;

import org.jspecify.annotations.NullMarked;
