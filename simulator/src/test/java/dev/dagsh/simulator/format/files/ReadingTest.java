package dev.dagsh.simulator.format.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
    /** Hands over a byte at a time, as a slow pipe may. */
    private static InputStream trickle(byte[] bytes) {
        return new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, 1));
            }
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkPicksTheEncodingAndIsDropped(String encoding) {
        String text = "task 矩阵 --duration 5µs 🙂\r\n";
        assertThat(TextFiles.read(trickle(("\uFEFF" + text).getBytes(Charset.forName(encoding))), "in"))
                .isEqualTo(text);
    }

    @Test
    void whatIsNotTextIsRefusedWithItsLine() {
        assertThatThrownBy(() -> TextFiles.read(new ByteArrayInputStream("a\nb\n5µs".getBytes(ISO_8859_1)), "in"))
                .hasMessageStartingWith("in:3: the file is not valid UTF-8");
        assertThatThrownBy(() -> TextFiles.read(new ByteArrayInputStream("task".getBytes(UTF_16LE)), "in"))
                .hasMessageContaining("UTF-16 without a byte order mark");
    }

    @Test
    void aFilePastTheLimitIsRefusedUnread(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("huge");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(TextFiles.MAX_BYTES + 1);
        }
        assertThatThrownBy(() -> TextFiles.read(file)).hasMessageContaining("limit of 1 GiB");
        assertThatThrownBy(() -> TextFiles.read(folder)).hasMessageContaining("is a folder");
    }

    private static List<Long> ids(String json) {
        return JsonReader.read(new StringReader(json), "f", reader -> {
            List<Long> ids = new ArrayList<>();
            reader.forEachField(key -> {
                if (key.equals("tasks")) {
                    reader.forEachElement(() -> ids.add(reader.value().get("id").asUnsigned()));
                }
            });
            return ids;
        });
    }

    @Test
    void numbersMayBeWrittenInAnyExactWayAndUnknownKeysAreSkipped() {
        assertThat(ids("""
                        {"other": [{"tasks": 1}], "tasks": [{"id": 18446744073709551615}, {"ID": "7"}, {"id": 1e3}]}""")).containsExactly(-1L, 7L, 1000L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                  | f:1: the file is empty
            {"tasks": [{"id": 1},~{"id          | f:2: the file ends in the middle of its JSON
            {"tasks": [{"id": 1},~{"id": -1}]}  | f:2: tasks[1]: "id" must be a whole number from 0 to 2^64 - 1, not -1
            {"tasks": [{"id": 1.8e19}]}         | f:1: tasks[0]: "id" must be written with all its digits
            {"tasks": [~~{~}]}                  | f:3: tasks[0]: "id" is missing
            {"tasks": [{"id": 1, "id": 2}]}     | f:1: tasks[0]: the key "id" appears twice
            {"tasks": [], "tasks": []}          | f:1: tasks: the key "tasks" appears twice
            {"tasks": {}}                       | f:1: tasks: expected an array, not an object
            {"tasks": [],}                      | f:1: not valid JSON at column
            {} {}                               | f:1: more follows the end
            """)
    void badJsonIsRefusedWithItsPlaceAndCause(String json, String message) {
        assertThatThrownBy(() -> ids(json.replace('~', '\n'))).hasMessageStartingWith(message);
    }

    @Test
    void nestingPastTheLimitIsRefusedEvenWhereItIsSkipped() {
        assertThat(ids("{\"other\": " + "[".repeat(63) + "]".repeat(63) + "}")).isEmpty();
        assertThatThrownBy(() -> ids("{\"other\": " + "[".repeat(64))).hasMessageContaining("limit of 64 levels");
    }
}
