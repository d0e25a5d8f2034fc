/** A program of submits, scopes and map edits, and the edges that a runtime infers from it. */
@NullMarked
package dev.dagsh.runtime.graph;

import org.jspecify.annotations.NullMarked;
