package dev.dagsh.shell.render;

import java.util.List;

/** A result that can also stand as one row of a comparison, such as {@code --vary} makes. */
public interface Row extends Result {
    /** The row's cells. Every result of one command has the same headings. */
    List<Cell> cells();

    /** What follows the table for this row, such as its fault and how to see it again. */
    default void details(Text out) {}

    /** One value under its heading. */
    record Cell(String heading, String value) {}
}
