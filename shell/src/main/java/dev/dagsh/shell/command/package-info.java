/** The commands, one file each, and the table that lists them. */
@NullMarked
package dev.dagsh.shell.command;

import org.jspecify.annotations.NullMarked;
