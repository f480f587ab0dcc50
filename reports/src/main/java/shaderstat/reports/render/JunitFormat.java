package shaderstat.reports.render;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import shaderstat.reports.Comparison;
import shaderstat.reports.gate.GateResult;
import shaderstat.reports.gate.Verdict;

/** JUnit XML, which CI systems show on a merge request: a suite for each GPU and a case for each gate. */
final class JunitFormat {
    private final XMLStreamWriter xml;

    private JunitFormat(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static void write(List<Comparison> comparisons, Writer out) throws IOException {
        try {
            new JunitFormat(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out)).document(comparisons);
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private void document(List<Comparison> comparisons) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        start(0, "testsuites");
        counts("shaderstat", comparisons.stream().map(Comparison::verdict).toList());
        for (Comparison comparison : comparisons) {
            suite(comparison);
        }
        end(0);
        xml.writeCharacters("\n");
        xml.flush();
    }

    private void suite(Comparison comparison) throws XMLStreamException {
        String name = Text.printable("shaderstat" + (comparison.gpu().isEmpty() ? "" : "." + comparison.gpu()));
        start(1, "testsuite");
        counts(name, List.of(comparison.verdict()));
        for (GateResult gate : comparison.verdict().gates()) {
            start(2, "testcase");
            xml.writeAttribute("classname", name);
            xml.writeAttribute("name", Text.printable(gate.rule()));
            Text details = new Text(false).line(gate.finding());
            GateLog.offenders(details, gate);
            start(3, gate.passed() ? "system-out" : "failure");
            if (!gate.passed()) {
                xml.writeAttribute("message", Text.printable(gate.finding()));
            }
            xml.writeCharacters(details.toString());
            xml.writeEndElement();
            end(2);
        }
        Text summary = new Text(false).line(comparison.counts());
        comparison.notices().forEach(summary::line);
        start(2, "system-out");
        xml.writeCharacters(summary + RemarkLines.of(comparison));
        xml.writeEndElement();
        end(1);
    }

    private void counts(String name, List<Verdict> verdicts) throws XMLStreamException {
        int tests = 0;
        int failures = 0;
        for (Verdict verdict : verdicts) {
            tests += verdict.gates().size();
            failures += verdict.failures().size();
        }
        xml.writeAttribute("name", name);
        xml.writeAttribute("tests", Integer.toString(tests));
        xml.writeAttribute("failures", Integer.toString(failures));
        xml.writeAttribute("errors", "0");
    }

    private void start(int depth, String element) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeStartElement(element);
    }

    private void end(int depth) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeEndElement();
    }
}
