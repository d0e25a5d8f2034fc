/** Options and reports that commands of several groups share. */
@NullMarked
package dev.dagsh.shell.command.common;

import org.jspecify.annotations.NullMarked;
