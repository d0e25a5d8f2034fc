/** The commands that examine a graph, a capture or a kernel. */
@NullMarked
package dev.dagsh.shell.command.inspect;

import org.jspecify.annotations.NullMarked;
