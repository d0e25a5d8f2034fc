/** The prompt: line editing, completion, highlighting and history, for commands and for JavaScript. */
@NullMarked
package dev.dagsh.shell.repl;

import org.jspecify.annotations.NullMarked;
