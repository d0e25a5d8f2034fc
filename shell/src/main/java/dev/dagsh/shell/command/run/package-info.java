/** The commands that run a scene: once, many times, or in every order. */
@NullMarked
package dev.dagsh.shell.command.run;

import org.jspecify.annotations.NullMarked;
