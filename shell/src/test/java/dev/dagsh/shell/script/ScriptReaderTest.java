package dev.dagsh.shell.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

final class ScriptReaderTest {
    @Test
    void statementsEndAtLinesAndSemicolons() throws IOException {
        assertThat(read("a b;; c # d; e\n\n  # f\ng#h"))
                .containsExactly(
                        new Statement("s:1", List.of("a", "b")),
                        new Statement("s:1", List.of("c")),
                        new Statement("s:4", List.of("g#h")));
    }

    @Test
    void quotesAndBracketsKeepSpaces() throws IOException {
        assertThat(read("'a; #' \"b \\\" \\n\"c d\\ e K[0:8, :] ''").get(0).words())
                .containsExactly("a; #", "b \" \\nc", "d e", "K[0:8, :]", "");
    }

    @Test
    void aBackslashContinuesAStatementThatKeepsItsFirstLine() throws IOException {
        assertThat(read("\na \\  \n  b\\\n c\nd \\"))
                .containsExactly(new Statement("s:2", List.of("a", "b", "c")), new Statement("s:5", List.of("d")));
    }

    @Test
    void whatIsLeftOpenIsRefusedWithItsLine() {
        assertThatThrownBy(() -> read("a\nb 'c\nd'")).hasMessageStartingWith("s:2: a quote is never closed");
        assertThatThrownBy(() -> read("a K[0:8 --in L")).hasMessageStartingWith("s:1: the [ in K[0:8 --in L is never");
    }

    @Property(tries = 300, seed = "1")
    void quotedWordsReadBackTheSame(
            @ForAll @Size(min = 1, max = 4)
                    List<@StringLength(max = 6) @Chars({'a', ' ', '\'', '"', '\\', '#', ';', '[', ']', 'é'}) String>
                            words)
            throws IOException {
        assertThat(read(Statement.quote(words))).containsExactly(new Statement("s:1", words));
    }

    private static List<Statement> read(String script) throws IOException {
        ScriptReader reader = new ScriptReader(new BufferedReader(new StringReader(script)), "s");
        List<Statement> statements = new ArrayList<>();
        for (Statement next = reader.next(); next != null; next = reader.next()) {
            statements.add(next);
        }
        return statements;
    }
}
