package dev.dagsh.simulator.diagnose.glossary;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.simulator.diagnose.catalogue.Card;
import dev.dagsh.simulator.format.files.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks up a word as it was printed: {@code claim-blocks}, {@code state[A]}, {@code ring1.tail} or {@code sched2@1}. */
public final class Glossary {
    private static final Pattern INDEX_OR_RANK = Pattern.compile("\\[.*|@\\d+");

    private final List<Meaning> meanings = new ArrayList<>();

    public Glossary() {
        addSteps(Texts.beside(Glossary.class, "steps.properties"));
        Texts.beside(Glossary.class, "words.properties").forEach(this::addWords);
        Arrays.stream(Setting.values()).map(Glossary::of).forEach(meanings::add);
        Arrays.stream(Defect.values()).map(Glossary::of).forEach(meanings::add);
    }

    public List<String> words() {
        return meanings.stream().map(Meaning::word).distinct().toList();
    }

    /** A word that is no entry may still be one with a number, or a part of one, as an actor's own variables are. */
    public List<Meaning> find(String printed) {
        String word = INDEX_OR_RANK.matcher(printed.strip()).replaceAll("").replaceAll("^--|[.,:;]$", "");
        String unnumbered = word.replaceAll("\\d", "");
        String[] parts = unnumbered.split("\\.", -1);
        return Stream.of(word, unnumbered, parts[0], parts[parts.length - 1])
                .map(Spelling::key)
                .map(key -> meanings.stream()
                        .filter(meaning -> Spelling.key(meaning.word()).equals(key))
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private void addSteps(Map<String, String> lines) {
        lines.forEach((key, text) -> {
            String[] parts = key.split("\\.", -1);
            if (parts.length == 3) {
                String routine = parts[0] + "." + parts[1];
                String real = whereReal(parts[0], lines.getOrDefault(routine, ""));
                meanings.add(new Meaning(
                        parts[2],
                        "step of " + runtimesOf(parts[0]),
                        text,
                        List.of(real, "In dagsh: routine." + routine + ".")));
            }
        });
    }

    private static String runtimesOf(String routines) {
        return switch (routines) {
            case "program" -> "host and tmr";
            case "chip" -> "tmr and hbg";
            default -> routines;
        };
    }

    private static String whereReal(String routines, String functionAndFile) {
        if (functionAndFile.isEmpty()) {
            return "No function of simpler has been paired with it.";
        }
        return "In simpler of 22 August 2026: " + functionAndFile.replace(", ", ", in ")
                + (routines.equals("host") ? " of src/common/hierarchical." : " below src/a2a3/runtime.");
    }

    private void addWords(String key, String text) {
        String[] kindAndWords = key.split("\\.", 2);
        String kind = kindAndWords[0].equals("operation") ? "step of a protocol" : kindAndWords[0];
        for (String word : kindAndWords[1].split(",", -1)) {
            meanings.add(new Meaning(word, kind, text, List.of()));
        }
    }

    private static Meaning of(Setting setting) {
        String key = setting.key();
        return new Meaning(
                key,
                "setting",
                setting.description(),
                List.of("Default: " + setting.initial() + ". Give it as --" + key + " VALUE, or with set " + key
                        + " VALUE."));
    }

    private static Meaning of(Defect defect) {
        Card card = Card.of(defect);
        String name = Spelling.of(defect);
        return new Meaning(
                name,
                "defect",
                card.rule(),
                List.of("Switched on: " + card.change(), "defects " + name + " says more."));
    }
}
