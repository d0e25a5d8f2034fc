package dev.dagsh.shell.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.simulator.run.Status;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class RenderTest {
    record Sample(
            Status status,
            Object sizes,
            Double none,
            double nan,
            Map<FaultKind, Integer> counts,
            @TextOnly String path) {}

    @Test
    void aRecordIsWrittenInOrderWithoutItsTextOnlyParts() {
        Sample sample =
                new Sample(Status.OK, new long[] {1, 2}, null, Double.NaN, Map.of(FaultKind.STALE_SLOT, 3), "x");
        assertThat(Json.of(sample))
                .isEqualTo(
                        "{\"status\":\"ok\",\"sizes\":[1,2],\"none\":null,\"nan\":null,\"counts\":{\"stale-slot\":3}}");
    }

    @Test
    void controlCharactersAreSpelledOutInBothForms() {
        String name = "a\u001b[2J\u009b\n";
        assertThat(Json.of(name)).isEqualTo("\"a\\u001B[2J\\u009b\\n\"");
        assertThat(new Text(80, false).line(name)).hasToString("a\\x1b[2J\\x9b\\x0a\n");
    }

    @Test
    void figuresLineUpOnTheRightAndWideCharactersCountTwice() {
        Table table = new Table("name", "runs", "note").row("任务", "1,000", "x").row("b", 7, "");
        assertThat(new Text(Text.UNLIMITED, false).table(table)).hasToString("""
                name   runs  note
                任务  1,000  x
                b         7
                """);
    }

    @Test
    void aNarrowTerminalWrapsTheWidestColumnAndLosesNothing() {
        Table table = new Table("task", "meaning").row("A", "one two three four five six");
        assertThat(new Text(20, false).table(table)).hasToString("""
                task  meaning
                A     one two three
                      four five six
                """);
    }

    @Test
    void colourIsUsedOnlyWhereAskedFor() {
        assertThat(new Text(80, true).add(Style.GOOD, "ok")).hasToString("\u001b[32mok\u001b[m");
        assertThat(new Text(80, false).add(Style.GOOD, "ok")).hasToString("ok");
    }
}
