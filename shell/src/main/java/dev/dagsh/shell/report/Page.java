package dev.dagsh.shell.report;

import static java.util.Objects.requireNonNull;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.simulator.format.files.Element;
import dev.dagsh.simulator.format.files.TextFiles;
import dev.dagsh.simulator.format.files.XmlWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A report that is being built. All that is put in stays text, since it is written through {@link XmlWriter}. */
public final class Page {
    private static final Pattern FIGURE = Pattern.compile("-|[-+]?\\d[\\d,.]*( us|%)?");
    private static final Pattern SLOT = Pattern.compile("<!-- (\\S+) -->");

    public enum Tone {
        PLAIN,
        GOOD,
        BAD
    }

    private final String title;
    private final Element main = new Element("main");
    private final Element header = main.add("header");
    private @Nullable Element figures;

    public Page(String title, String subtitle) {
        this.title = title;
        header.add("p", "dagsh report").with("class", "brand");
        header.add("h1", title);
        header.add("p", subtitle).with("class", "quiet");
    }

    /** A headline figure, at the top. */
    public void figure(String label, String value, Tone tone) {
        if (figures == null) {
            figures = header.add("dl").with("class", "figures");
        }
        Element figure = figures.add("div").with("class", Spelling.of(tone));
        figure.add("dt", label);
        figure.add("dd", value);
    }

    public void warning(String text) {
        header.add("p", text).with("class", "warning");
    }

    public Element section(String id, String heading) {
        Element section = main.add("section").with("id", id);
        section.add("h2", heading);
        return section;
    }

    public static void note(Element parent, String text) {
        parent.add("p", text).with("class", "quiet");
    }

    /** Adds a table with its columns of figures set to the right, and returns its rows. */
    public static List<Element> table(Element parent, List<String> headings, List<List<String>> rows) {
        List<String> classes = IntStream.range(0, headings.size())
                .mapToObj(column -> rows.stream()
                                .allMatch(row -> FIGURE.matcher(row.get(column)).matches())
                        ? "figure"
                        : "words")
                .toList();
        Element table = parent.add("table");
        cells(table.add("thead").add("tr"), "th", headings, classes);
        Element body = table.add("tbody");
        return rows.stream()
                .map(row -> cells(body.add("tr"), "td", row, classes))
                .toList();
    }

    private static Element cells(Element row, String name, List<String> texts, List<String> classes) {
        for (int column = 0; column < texts.size(); column++) {
            row.add(name, texts.get(column)).with("class", classes.get(column));
        }
        return row;
    }

    public void write(Writer out) throws IOException {
        String template = resource("page.html");
        int copied = 0;
        for (Matcher slot = SLOT.matcher(template); slot.find(); copied = slot.end()) {
            out.write(template, copied, slot.start() - copied);
            switch (slot.group(1)) {
                case "title" -> XmlWriter.writeFragment(out, new Element("head").add("title", title)::writeTo);
                case "main" -> XmlWriter.writeFragment(out, main::writeTo);
                case "page.css" -> out.write("<style>\n" + resource(slot.group(1)) + "</style>");
                default -> out.write("<script>\n\"use strict\";\n" + resource(slot.group(1)) + "</script>");
            }
        }
        out.write(template.substring(copied));
    }

    private static String resource(String name) {
        return TextFiles.read(requireNonNull(Page.class.getResourceAsStream(name)), name);
    }
}
