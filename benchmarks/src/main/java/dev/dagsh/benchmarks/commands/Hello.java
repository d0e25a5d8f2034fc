package dev.dagsh.benchmarks.commands;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The least that a picocli program does: it parses one option, and prints one line. */
@Command(name = "hello")
final class Hello implements Runnable {
    @Option(names = "--name")
    String name = "world";

    public static void main(String[] args) {
        System.exit(new CommandLine(new Hello()).execute(args));
    }

    @Override
    public void run() {
        System.out.println("hello " + name);
    }
}
