package dev.dagsh.shell.repl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.shell.command.Commands;
import dev.dagsh.shell.render.Channel;
import dev.dagsh.shell.render.Console;
import dev.dagsh.shell.script.ScriptReader;
import dev.dagsh.shell.script.Statement;
import dev.dagsh.shell.session.CommandScript;
import dev.dagsh.shell.session.Session;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.jline.reader.Candidate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class CompletionTest {
    private final Channel nowhere = Channel.plain(OutputStream.nullOutputStream());
    private final Session session = new Session(
            new Console(InputStream.nullInputStream(), true, nowhere, nowhere),
            Commands.table(),
            List.of(new CommandScript()));
    private final CommandLanguage language = new CommandLanguage(session);

    CompletionTest() {
        session.runLine("load scripts/scenes/erase-unconditional.dagsh");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            ignoreLeadingAndTrailingWhitespace = false,
            value = {
                "SWE|sweep",
                "task X; map l|list lookup",
                "help map i|insert",
                "dagsh sweep --sh|--shard",
                "sweep --stop-on-fault scripts/sce|scripts/scenes/",
                "sweep --allow dead|deadlock",
                "sweep --runtime=t|--runtime=tmr",
                "sweep --vary early-d|early-dispatch=",
                "sweep --vary early-dispatch=on,of|early-dispatch=on,off",
                "set defect missed-wakeup,erase|missed-wakeup,erase-unconditional",
                "expect fault lo|lost-dependency",
                "task X --after |A B C",
                "task X --in K[0:8, :] --waits-for b|B",
                "map erase |K",
                "edit |A B C",
                "park orch,sch|orch,sched0",
                "break erase-e|erase-entries",
                "print map[K of B|map[K of B]",
                "undo # sw|",
                "sweep --runs |"
            })
    void aLineOffersWhatFitsItsEnd(String line, String expected) {
        assertThat(language.candidates(line, line.length()).stream().map(Candidate::value))
                .containsExactly(expected == null ? new String[0] : expected.split(" (?![^\\[]*])", 0));
    }

    @Test
    void aLongListKeepsItsCommonStart() {
        List<String> offered = offered("t", offers -> {
            for (int i = 10_000; i < 30_000; i++) {
                offers.add("t" + i);
            }
        });
        assertThat(offered).hasSize(1000).startsWith("t10000").endsWith("t29999");
    }

    @Test
    void anyLineIsOutlinedAsItIsReadAndAnyNameIsEscapedSoThatItReadsBack() throws IOException {
        Random random = new Random(1);
        int compared = 0;
        for (int i = 0; i < 2000; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(1 + random.nextInt(8), 0, 11).forEach(n -> text.append("ab '\"[];#\\,".charAt(n)));
            String line = text.toString();
            assertThat(language.highlight(line).toString()).isEqualTo(line);
            if (!line.endsWith(" ")) {
                assertThat(read(language.escape(line))).as(line).containsExactly(List.of(line));
            }
            if (!line.contains("\\")) {
                try {
                    List<List<String>> words = read(line);
                    assertThat(new Outline(line)
                                    .statements().stream()
                                            .filter(statement -> !statement.isEmpty())
                                            .map(statement -> statement.stream()
                                                    .map(Word::text)
                                                    .toList()))
                            .as(line)
                            .containsExactlyElementsOf(words);
                    compared++;
                } catch (BadInputException unclosed) {
                    assertThat(unclosed).hasMessageContaining("never closed");
                }
            }
        }
        assertThat(compared).isGreaterThan(300);
    }

    private static List<String> offered(String typed, Consumer<Offers> source) {
        Offers offers = new Offers(typed);
        source.accept(offers);
        return offers.candidates().stream().map(Candidate::value).toList();
    }

    private static List<List<String>> read(String line) throws IOException {
        ScriptReader script = new ScriptReader(new BufferedReader(new StringReader(line)), "");
        List<List<String>> statements = new ArrayList<>();
        for (Statement statement = script.next(); statement != null; statement = script.next()) {
            statements.add(statement.words());
        }
        return statements;
    }
}
