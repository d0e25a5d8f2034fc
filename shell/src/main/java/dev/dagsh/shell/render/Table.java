package dev.dagsh.shell.render;

import dev.dagsh.runtime.input.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Rows under headings. Columns of figures are set to the right. On a terminal that is too narrow, the widest
 * columns wrap.
 */
public final class Table {
    private static final Pattern FIGURE = Pattern.compile("-?|[-+]?\\d[\\d,.]* ?(%|x|[nuµm]?s|[KMGT]i?B|B)?");
    private static final String GAP = "  ";
    private static final int NARROWEST = 6;

    /** One very long cell does not widen its column past this, which would pad every row to match. */
    private static final int WIDEST = 200;

    private final List<String> headings;
    private final List<List<String>> rows = new ArrayList<>();
    private String indent = "";

    public Table(String... headings) {
        this(List.of(headings));
    }

    /** If every heading is empty, the line of headings is left out. */
    public Table(List<String> headings) {
        this.headings = headings.stream().map(Printable::line).toList();
    }

    public Table indented() {
        indent = GAP;
        return this;
    }

    public Table row(Object... cells) {
        return row(Arrays.asList(cells));
    }

    public Table row(List<?> cells) {
        if (cells.size() != headings.size()) {
            throw new IllegalArgumentException(cells.size() + " cells under " + headings);
        }
        rows.add(cells.stream().map(cell -> Printable.line(cell.toString())).toList());
        return this;
    }

    void write(Text out) {
        int[] widths = widths(out.width() - indent.length());
        boolean[] figures = new boolean[widths.length];
        for (int column = 0; column < widths.length; column++) {
            figures[column] = holdsFigures(column);
        }
        if (!headings.stream().allMatch(String::isEmpty)) {
            write(out, Style.STRONG, headings, widths, figures);
        }
        for (List<String> row : rows) {
            write(out, Style.PLAIN, row, widths, figures);
        }
    }

    private void write(Text out, Style style, List<String> cells, int[] widths, boolean[] figures) {
        List<List<String>> wrapped = new ArrayList<>();
        int height = 1;
        for (int column = 0; column < widths.length; column++) {
            int room = out.width() == Text.UNLIMITED ? Text.UNLIMITED : widths[column];
            wrapped.add(Wrapping.wrap(cells.get(column), room));
            height = Math.max(height, wrapped.get(column).size());
        }
        for (int y = 0; y < height; y++) {
            StringBuilder line = new StringBuilder(indent);
            for (int column = 0; column < widths.length; column++) {
                String part =
                        y < wrapped.get(column).size() ? wrapped.get(column).get(y) : "";
                String padding = " ".repeat(Math.max(0, widths[column] - Wrapping.columns(part)));
                line.append(figures[column] ? padding + part : part + padding).append(GAP);
            }
            out.line(style, line.toString().stripTrailing());
        }
    }

    private boolean holdsFigures(int column) {
        return rows.stream().allMatch(row -> FIGURE.matcher(row.get(column)).matches())
                && rows.stream().anyMatch(row -> !row.get(column).isEmpty());
    }

    private int[] widths(int room) {
        int[] widths = headings.stream().mapToInt(Wrapping::columns).toArray();
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], Math.min(WIDEST, Wrapping.columns(row.get(column))));
            }
        }
        for (int over = Arrays.stream(widths).sum() + GAP.length() * (widths.length - 1) - room; over > 0; over--) {
            int widest = 0;
            for (int column = 1; column < widths.length; column++) {
                widest = widths[column] >= widths[widest] ? column : widest;
            }
            if (widths[widest] <= NARROWEST) {
                break;
            }
            widths[widest]--;
        }
        return widths;
    }
}
