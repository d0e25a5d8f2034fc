/** The commands that take a fault to its cause. */
@NullMarked
package dev.dagsh.shell.command.explain;

import org.jspecify.annotations.NullMarked;
