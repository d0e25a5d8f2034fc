/** The debugger's commands. */
@NullMarked
package dev.dagsh.shell.command.debug;

import org.jspecify.annotations.NullMarked;
