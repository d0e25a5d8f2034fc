/** The state that commands act on: a graph, settings and the last run, with undo. */
@NullMarked
package dev.dagsh.shell.workspace;

import org.jspecify.annotations.NullMarked;
