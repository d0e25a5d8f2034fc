package dev.dagsh.simulator.format.files;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;

/** An element of SVG or HTML that is being built. It holds text or other elements. {@link XmlWriter} escapes all of it. */
public final class Element {
    private final String name;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private final List<Element> children = new ArrayList<>();
    private String text = "";

    public Element(String name) {
        this.name = name;
    }

    /** Adds a child, and returns that. */
    public Element add(String childName) {
        Element child = new Element(childName);
        children.add(child);
        return child;
    }

    /** Adds a child that holds a text, and returns that. */
    public Element add(String childName, String childText) {
        Element child = add(childName);
        child.text = childText;
        return child;
    }

    public Element with(String attribute, Object value) {
        attributes.put(attribute, value.toString());
        return this;
    }

    public Element with(Map<String, String> more) {
        attributes.putAll(more);
        return this;
    }

    public void writeTo(XmlWriter xml) throws XMLStreamException {
        xml.open(name);
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            xml.attribute(attribute.getKey(), attribute.getValue());
        }
        xml.text(text);
        for (Element child : children) {
            child.writeTo(xml);
        }
        xml.close();
    }
}
