/** What a command accepts, read once from its picocli annotations and filled from words or from JavaScript. */
@NullMarked
package dev.dagsh.shell.definition;

import org.jspecify.annotations.NullMarked;
