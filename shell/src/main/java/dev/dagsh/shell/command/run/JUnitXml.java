package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.command.common.Vary;
import dev.dagsh.shell.render.Exit;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.format.files.XmlWriter;
import dev.dagsh.simulator.search.sweep.SweepResult;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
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

    /** A variant that Ctrl-C kept from starting has no report, and is left out. */
    static void write(Writer out, List<String> sources, List<Vary.Variant> variants, List<SweepReport> reports)
            throws IOException {
        XmlWriter.write(out, xml -> new JUnitXml(xml).document(sources, variants, reports));
    }

    private void document(List<String> sources, List<Vary.Variant> variants, List<SweepReport> reports)
            throws XMLStreamException {

        xml.open("testsuites");
        totals("dagsh", reports);
        for (int row = 0; row < reports.size(); row++) {
            suite(name(sources, variants.get(row)), reports.get(row));
        }
        xml.close();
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
        xml.open("testsuite");
        totals(name, List.of(report));
        xml.open("properties");
        property("runs", Long.toString(counts.runs()));
        property("failures", Long.toString(counts.failures()));
        property("graphHash", counts.subject().graphHash());
        for (Map.Entry<String, String> setting :
                counts.subject().settings().texts().entrySet()) {
            property(setting.getKey(), setting.getValue());
        }
        xml.close();
        xml.open("testcase");
        xml.attribute("classname", "dagsh.sweep");
        xml.attribute("name", name);
        verdict(report);
        xml.close();
        xml.close();
    }

    private void verdict(SweepReport report) throws XMLStreamException {
        xml.open(failed(report) ? "failure" : undecided(report) ? "error" : "system-out");
        if (failed(report) || undecided(report)) {
            String kinds = report.verdict().faults().stream().map(Spelling::of).collect(Collectors.joining(","));
            xml.attribute(
                    "type",
                    failed(report) ? kinds : Spelling.of(report.verdict().exit()));
            xml.attribute("message", SweepReport.headline(report.counts()));
        }
        xml.text(Text.plain(report));
        xml.close();
    }

    private static boolean failed(SweepReport report) {
        return report.counts().failures() > 0;
    }

    private static boolean undecided(SweepReport report) {
        return !failed(report) && report.verdict().exit() != Exit.OK;
    }

    private void totals(String name, List<SweepReport> reports) throws XMLStreamException {
        xml.attribute("name", name);
        xml.attribute("tests", Integer.toString(reports.size()));
        xml.attribute(
                "failures",
                Long.toString(reports.stream().filter(JUnitXml::failed).count()));
        xml.attribute(
                "errors",
                Long.toString(reports.stream().filter(JUnitXml::undecided).count()));
    }

    private void property(String name, String value) throws XMLStreamException {
        xml.open("property");
        xml.attribute("name", name);
        xml.attribute("value", value);
        xml.close();
    }
}
