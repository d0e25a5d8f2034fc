/** The entry point: reads the command line and picks a way in. */
@NullMarked
package dev.dagsh.shell;

import org.jspecify.annotations.NullMarked;
