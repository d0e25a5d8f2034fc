/** Runs commands, scripts and sources against a workspace, and keeps the exit status. */
@NullMarked
package dev.dagsh.shell.session;

import org.jspecify.annotations.NullMarked;
