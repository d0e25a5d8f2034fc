package dev.dagsh.simulator.diagnose.catalogue;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.simulator.format.files.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One defect of the catalogue.
 *
 * @param report the public report that it comes from, such as {@code simpler#1480}
 * @param origin whether it shipped, was caught in review or was only described, and what is our inference
 * @param rule what the correct runtime does
 * @param change what switching the defect on does in its place
 * @param needs what a scene must have for it to strike, in words that follow "it needs"
 * @param failure an order of events that then breaks a promise, in the defect's own scene
 */
public record Card(String report, String origin, String rule, String change, String needs, String failure) {
    private static final Pattern REPORT = Pattern.compile("(?i)(?:\\S*simpler(?:/issues/|/pull/)?)?#?(\\d+)");
    private static final Map<String, String> CARDS = Texts.beside(Card.class, "cards.properties");

    public static Card of(Defect defect) {
        return new Card(
                field(defect, "report"),
                field(defect, "origin"),
                field(defect, "rule"),
                field(defect, "change"),
                field(defect, "needs"),
                field(defect, "failure"));
    }

    /** The defects that a word means: one by its name, or all that cite a report, as {@code 2121} or {@code simpler#2121}. */
    public static List<Defect> find(String word) {
        Matcher report = REPORT.matcher(word.strip());
        if (!report.matches()) {
            return List.of(Spelling.choose("defect", word, Defect.values()));
        }
        String wanted = "simpler#" + report.group(1);
        List<Defect> citing = Arrays.stream(Defect.values())
                .filter(defect -> of(defect).report.equals(wanted))
                .toList();
        if (citing.isEmpty()) {
            throw new BadInputException("no defect comes from " + wanted + "; defects lists the reports");
        }
        return citing;
    }

    private static String field(Defect defect, String name) {
        return Objects.requireNonNull(CARDS.get(Spelling.of(defect) + "." + name), name);
    }
}
