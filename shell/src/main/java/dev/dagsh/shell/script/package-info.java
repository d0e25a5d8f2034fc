/** The command script language: statements, words, quotes and comments. */
@NullMarked
package dev.dagsh.shell.script;

import org.jspecify.annotations.NullMarked;
