/** The commands that edit and query the TensorMap. */
@NullMarked
package dev.dagsh.shell.command.map;

import org.jspecify.annotations.NullMarked;
