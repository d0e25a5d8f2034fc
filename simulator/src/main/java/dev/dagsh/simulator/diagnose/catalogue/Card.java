package dev.dagsh.simulator.diagnose.catalogue;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Defect;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Properties;

/**
 * One defect of the catalogue.
 *
 * @param report the public report that it comes from, such as {@code simpler#1480}
 * @param origin whether it shipped, was caught in review or was only described, and what is our inference
 * @param rule what the correct runtime does
 * @param change what switching the defect on does in its place
 * @param failure an order of events that then breaks a promise, in the defect's own scene
 */
public record Card(String report, String origin, String rule, String change, String failure) {
    private static final Properties CARDS = load();

    public static Card of(Defect defect) {
        return new Card(
                field(defect, "report"),
                field(defect, "origin"),
                field(defect, "rule"),
                field(defect, "change"),
                field(defect, "failure"));
    }

    private static String field(Defect defect, String name) {
        return Objects.requireNonNull(CARDS.getProperty(Spelling.of(defect) + "." + name), name);
    }

    private static Properties load() {
        Properties cards = new Properties();
        try (InputStream in = Objects.requireNonNull(Card.class.getResourceAsStream("cards.properties"))) {
            cards.load(new InputStreamReader(in, StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return cards;
    }
}
