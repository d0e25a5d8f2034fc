/** The GraalVM host, which offers every command as a JavaScript function. */
@NullMarked
package dev.dagsh.shell.js;

import org.jspecify.annotations.NullMarked;
