package dev.dagsh.simulator.format.files;

import dev.dagsh.runtime.input.Printable;
import java.io.IOException;
import java.io.Writer;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes an XML document through StAX, each element on a line of its own. Users' names come out as text. */
public final class XmlWriter {
    /** Writes the root element. */
    @FunctionalInterface
    public interface Document {
        void writeTo(XmlWriter xml) throws XMLStreamException;
    }

    private final XMLStreamWriter xml;
    private int depth;
    private boolean hasChildren;

    private XmlWriter(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static void write(Writer out, Document document) throws IOException {
        out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
        writeFragment(out, document);
    }

    /** Without the declaration, and with any number of elements, as for a part of a web page. */
    public static void writeFragment(Writer out, Document document) throws IOException {
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            document.writeTo(new XmlWriter(xml));
            xml.writeCharacters("\n");
            xml.flush();
        } catch (XMLStreamException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    public void open(String element) throws XMLStreamException {
        newLine();
        xml.writeStartElement(element);
        depth++;
        hasChildren = false;
    }

    public void attribute(String name, String value) throws XMLStreamException {
        xml.writeAttribute(name, Printable.line(value));
    }

    public void text(String text) throws XMLStreamException {
        xml.writeCharacters(Printable.lines(text));
    }

    public void close() throws XMLStreamException {
        depth--;
        if (hasChildren) {
            newLine();
        }
        xml.writeEndElement();
        hasChildren = true;
    }

    private void newLine() throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
    }
}
