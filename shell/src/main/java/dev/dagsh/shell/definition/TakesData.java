package dev.dagsh.shell.definition;

/** A command with the option {@code data}, which only JavaScript can give. */
public interface TakesData {
    void setData(double[] elements);
}
