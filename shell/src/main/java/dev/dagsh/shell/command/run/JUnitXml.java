package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.render.Exit;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.simulator.format.files.XmlWriter;
import dev.dagsh.simulator.search.sweep.SweepResult;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.xml.stream.XMLStreamException;

/** Sweeps as the JUnit XML that CI servers show: a suite of one test for each row. It holds no times. */
final class JUnitXml {
    private final XmlWriter xml;

    private JUnitXml(XmlWriter xml) {
        this.xml = xml;
    }

    /** A scene that Ctrl-C kept from starting has no line, and is left out. */
    static void write(Writer out, List<SweepScene> scenes, List<SweepLine> lines) throws IOException {
        XmlWriter.write(out, xml -> new JUnitXml(xml).document(scenes, lines));
    }

    private void document(List<SweepScene> scenes, List<SweepLine> lines) throws XMLStreamException {
        xml.open("testsuites");
        totals("dagsh", lines);
        for (int row = 0; row < lines.size(); row++) {
            suite(scenes.get(row).name(), lines.get(row));
        }
        xml.close();
    }

    private void suite(String name, SweepLine line) throws XMLStreamException {
        xml.open("testsuite");
        totals(name, List.of(line));
        if (line instanceof SweepReport report) {
            properties(report.counts());
        }
        xml.open("testcase");
        xml.attribute("classname", "dagsh.sweep");
        xml.attribute("name", name);
        verdict(line);
        xml.close();
        xml.close();
    }

    private void properties(SweepResult counts) throws XMLStreamException {
        xml.open("properties");
        property("runs", Long.toString(counts.runs()));
        property("failures", Long.toString(counts.failures()));
        property("graphHash", counts.subject().graphHash());
        for (Map.Entry<String, String> setting :
                counts.subject().settings().texts().entrySet()) {
            property(setting.getKey(), setting.getValue());
        }
        xml.close();
    }

    private void verdict(SweepLine line) throws XMLStreamException {
        xml.open(failed(line) ? "failure" : undecided(line) ? "error" : "system-out");
        if (failed(line) || undecided(line)) {
            String kinds = line.verdict().faults().stream().map(Spelling::of).collect(Collectors.joining(","));
            xml.attribute(
                    "type", failed(line) ? kinds : Spelling.of(line.verdict().exit()));
            xml.attribute(
                    "message",
                    line instanceof SweepReport report
                            ? SweepReport.headline(report.counts())
                            : ((BrokenScene) line).row().error());
        }
        xml.text(Text.plain(line));
        xml.close();
    }

    private static boolean failed(SweepLine line) {
        Verdict verdict = line.verdict();
        return verdict.exit() == Exit.FOUND
                || (verdict.exit() == Exit.INTERRUPTED && !verdict.faults().isEmpty());
    }

    private static boolean undecided(SweepLine line) {
        return !failed(line) && line.verdict().exit() != Exit.OK;
    }

    private void totals(String name, List<SweepLine> lines) throws XMLStreamException {
        xml.attribute("name", name);
        xml.attribute("tests", Integer.toString(lines.size()));
        xml.attribute(
                "failures",
                Long.toString(lines.stream().filter(JUnitXml::failed).count()));
        xml.attribute(
                "errors",
                Long.toString(lines.stream().filter(JUnitXml::undecided).count()));
    }

    private void property(String name, String value) throws XMLStreamException {
        xml.open("property");
        xml.attribute("name", name);
        xml.attribute("value", value);
        xml.close();
    }
}
