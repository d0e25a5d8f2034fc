package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.shell.command.common.Vary;
import dev.dagsh.shell.render.Exit;
import dev.dagsh.shell.render.Printable;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.search.sweep.SweepResult;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Sweeps as the JUnit XML that CI servers show: a suite of one test for each row. It holds no times. */
final class JUnitXml {
    /** What XML cannot hold even as a reference, beside the control characters. */
    private static final Pattern NOT_XML = Pattern.compile("[\\p{Cs}\\x{FFFE}\\x{FFFF}]");

    private final XMLStreamWriter xml;
    private int depth;

    private JUnitXml(XMLStreamWriter xml) {
        this.xml = xml;
    }

    /** A variant that Ctrl-C kept from starting has no report, and is left out. */
    static void write(Writer out, List<String> sources, List<Vary.Variant> variants, List<SweepReport> reports)
            throws IOException {
        try {
            new JUnitXml(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out))
                    .document(sources, variants, reports);
        } catch (XMLStreamException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    private void document(List<String> sources, List<Vary.Variant> variants, List<SweepReport> reports)
            throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        open("testsuites");
        totals("dagsh", reports);
        for (int row = 0; row < reports.size(); row++) {
            suite(name(sources, variants.get(row)), reports.get(row));
        }
        close();
        xml.writeCharacters("\n");
        xml.flush();
    }

    private static String name(List<String> sources, Vary.Variant variant) {
        List<String> words = new ArrayList<>();
        if (sources.size() <= 1) {
            words.add(sources.isEmpty() ? "workspace" : sources.get(0));
        }
        variant.label()
                .forEach(cell -> words.add(words.isEmpty() ? cell.value() : cell.heading() + "=" + cell.value()));
        return String.join(" ", words);
    }

    private void suite(String name, SweepReport report) throws XMLStreamException {
        SweepResult counts = report.counts();
        open("testsuite");
        totals(name, List.of(report));
        open("properties");
        property("runs", Long.toString(counts.runs()));
        property("failures", Long.toString(counts.failures()));
        property("graphHash", counts.subject().graphHash());
        for (Setting setting : Setting.values()) {
            property(setting.key(), counts.subject().settings().text(setting));
        }
        close();
        open("testcase");
        attribute("classname", "dagsh.sweep");
        attribute("name", name);
        verdict(report);
        close();
        close();
    }

    private void verdict(SweepReport report) throws XMLStreamException {
        newLine();
        xml.writeStartElement(failed(report) ? "failure" : undecided(report) ? "error" : "system-out");
        if (failed(report) || undecided(report)) {
            String kinds = report.verdict().faults().stream().map(Spelling::of).collect(Collectors.joining(","));
            attribute(
                    "type",
                    failed(report) ? kinds : Spelling.of(report.verdict().exit()));
            attribute("message", SweepReport.headline(report.counts()));
        }
        xml.writeCharacters(NOT_XML.matcher(Text.plain(report)).replaceAll("?"));
        xml.writeEndElement();
    }

    private static boolean failed(SweepReport report) {
        return report.counts().failures() > 0;
    }

    private static boolean undecided(SweepReport report) {
        return !failed(report) && report.verdict().exit() != Exit.OK;
    }

    private void totals(String name, List<SweepReport> reports) throws XMLStreamException {
        attribute("name", name);
        attribute("tests", Integer.toString(reports.size()));
        attribute(
                "failures",
                Long.toString(reports.stream().filter(JUnitXml::failed).count()));
        attribute(
                "errors",
                Long.toString(reports.stream().filter(JUnitXml::undecided).count()));
    }

    private void property(String name, String value) throws XMLStreamException {
        newLine();
        xml.writeEmptyElement("property");
        attribute("name", name);
        attribute("value", value);
    }

    private void attribute(String name, String value) throws XMLStreamException {
        xml.writeAttribute(name, NOT_XML.matcher(Printable.line(value)).replaceAll("?"));
    }

    private void open(String element) throws XMLStreamException {
        newLine();
        xml.writeStartElement(element);
        depth++;
    }

    private void close() throws XMLStreamException {
        depth--;
        newLine();
        xml.writeEndElement();
    }

    private void newLine() throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
    }
}
