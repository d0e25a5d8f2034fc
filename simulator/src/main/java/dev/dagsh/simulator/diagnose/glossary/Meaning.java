package dev.dagsh.simulator.diagnose.glossary;

import java.util.List;

/**
 * One meaning of a word that dagsh prints.
 *
 * @param kind such as {@code cell}, or {@code step of tmr}
 * @param notes a sentence each, such as where the real runtime does this
 */
public record Meaning(String word, String kind, String text, List<String> notes) {}
