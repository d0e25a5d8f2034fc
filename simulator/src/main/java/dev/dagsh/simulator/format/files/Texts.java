package dev.dagsh.simulator.format.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Prose that ships with dagsh, in a properties file. */
public final class Texts {
    private Texts() {}

    /** Those of the file in that class's package, in the order of their keys. */
    public static Map<String, String> beside(Class<?> owner, String file) {
        Properties properties = new Properties();
        try (InputStream in = requireNonNull(owner.getResourceAsStream(file), file)) {
            properties.load(new InputStreamReader(in, StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> texts = new TreeMap<>();
        properties.stringPropertyNames().forEach(key -> texts.put(key, properties.getProperty(key)));
        return texts;
    }
}
