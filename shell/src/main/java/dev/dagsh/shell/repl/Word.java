package dev.dagsh.shell.repl;

/** A word without its quotes, and where it stands in the line with them. */
record Word(String text, int start, int end) {}
