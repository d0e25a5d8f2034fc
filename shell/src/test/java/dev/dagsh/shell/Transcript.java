package dev.dagsh.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A {@code console} block of a Markdown page: what is typed, each with the output that the page shows for it. */
record Transcript(int line, List<Exchange> exchanges) {
    private static final Pattern TYPED = Pattern.compile("(\\$|dagsh>|js>)(?: (.*))?");
    private static final String GAP = "...";

    record Exchange(int line, String prompt, String input, List<String> shown) {
        /** {@code ...} alone on a line stands for any lines, and within a line for any text. */
        boolean matches(String output) {
            List<String> wanted = shown.stream().map(String::stripTrailing).toList();
            return matches(
                    trimmed(wanted),
                    trimmed(output.lines().map(String::stripTrailing).toList()));
        }

        private static boolean matches(List<String> wanted, List<String> actual) {
            if (wanted.isEmpty()) {
                return actual.isEmpty();
            }
            List<String> rest = wanted.subList(1, wanted.size());
            if (wanted.get(0).strip().equals(GAP)) {
                return IntStream.rangeClosed(0, actual.size())
                        .anyMatch(skipped -> matches(rest, actual.subList(skipped, actual.size())));
            }
            String pattern = Pattern.quote(wanted.get(0)).replace(GAP, "\\E.*\\Q");
            return !actual.isEmpty()
                    && actual.get(0).matches(pattern)
                    && matches(rest, actual.subList(1, actual.size()));
        }

        private static List<String> trimmed(List<String> lines) {
            int end = lines.size();
            while (end > 0 && lines.get(end - 1).isEmpty()) {
                end--;
            }
            return lines.subList(0, end);
        }
    }

    static List<Transcript> in(List<String> page) {
        List<Transcript> blocks = new ArrayList<>();
        for (int start = 0; start < page.size(); start++) {
            if (page.get(start).strip().equals("```console")) {
                int indent = page.get(start).indexOf('`');
                List<String> lines = page.subList(start + 1, page.size()).stream()
                        .takeWhile(line -> !line.strip().equals("```"))
                        .map(line -> line.substring(Math.min(indent, line.length())))
                        .toList();
                blocks.add(new Transcript(start + 1, exchanges(lines, start + 2)));
            }
        }
        return blocks;
    }

    private static List<Exchange> exchanges(List<String> lines, int firstLine) {
        List<Exchange> exchanges = new ArrayList<>();
        for (int at = 0; at < lines.size(); ) {
            int line = firstLine + at;
            Matcher typed = TYPED.matcher(lines.get(at++));
            assertThat(typed.matches()).as("line %d starts with a prompt", line).isTrue();
            String input = Objects.requireNonNullElse(typed.group(2), "");
            while (at < lines.size() && input.endsWith("\\")) {
                input += "\n" + lines.get(at++);
            }
            while (at < lines.size()
                    && typed.group(1).equals("js>")
                    && lines.get(at).startsWith("... ")) {
                input += "\n" + lines.get(at++).substring("... ".length());
            }
            List<String> shown = lines.subList(at, lines.size()).stream()
                    .takeWhile(next -> !TYPED.matcher(next).matches())
                    .toList();
            at += shown.size();
            exchanges.add(new Exchange(line, typed.group(1), input, shown));
        }
        return exchanges;
    }
}
