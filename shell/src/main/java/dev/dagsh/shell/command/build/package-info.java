/** The commands that build the workspace, and show it. */
@NullMarked
package dev.dagsh.shell.command.build;

import org.jspecify.annotations.NullMarked;
