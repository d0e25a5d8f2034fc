package dev.dagsh.shell.definition;

/** A command that takes {@code --define} although it has no SOURCE to act on, since it loads one. */
public interface LoadsScripts {}
