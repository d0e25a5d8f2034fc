/** The table of commands, and the shell's own. The rest are in a package for each group that help lists, one file a command. */
@NullMarked
package dev.dagsh.shell.command;

import org.jspecify.annotations.NullMarked;
