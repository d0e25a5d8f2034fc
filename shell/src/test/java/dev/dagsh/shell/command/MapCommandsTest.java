package dev.dagsh.shell.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class MapCommandsTest {
    private static final List<String> TWO_WRITERS = List.of(
            "set runtime host",
            "tensor K --shape 16x16",
            "map insert K --task A",
            "map insert K --task B",
            "map erase K --task A");

    private final Shell.Prompt prompt = new Shell.Prompt();

    @Test
    void anEraseSparesTheNewerProducer() {
        TWO_WRITERS.forEach(prompt::type);
        assertThat(prompt.type("map lookup K")).isEqualTo("B\n");
    }

    @Test
    void withTheDefectItTakesTheNewerProducerToo() {
        prompt.type("set defect erase-unconditional");
        TWO_WRITERS.forEach(prompt::type);
        assertThat(prompt.type("map lookup K --json")).isEqualTo("{\"producers\":[]}\n");
    }

    @Test
    void aSettingDerivesTheMapAnewAndAnOptionHoldsForOneCommand() {
        TWO_WRITERS.forEach(prompt::type);
        assertThat(prompt.type("map lookup K --defect erase-unconditional")).isEqualTo("no producer\n");
        assertThat(prompt.type("map lookup K")).isEqualTo("B\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "erase-unconditional"})
    void oneRunsEraseNeverTouchesAnotherRunsEntries(String defect) {
        prompt.type("set runtime host; set defect " + defect + "; tensor K --shape 4");
        prompt.type("map insert K --task A; next-run; map insert K --task A; map erase K --task A");
        assertThat(prompt.type("map lookup K --run 0")).isEqualTo("A\n");
        assertThat(prompt.type("map lookup K")).isEqualTo("no producer\n");
        assertThat(prompt.type("map list --json"))
                .isEqualTo("{\"entries\":[{\"tensor\":\"K\",\"view\":\"K\",\"task\":\"A\",\"run\":0}]}\n");
    }
}
