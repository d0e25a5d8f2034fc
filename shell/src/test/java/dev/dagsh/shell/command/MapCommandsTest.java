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

    @Test
    void underTheDebuggerTheMapIsThatOfItsStep() {
        String seen = Shell.js("""
                tensor("K", { shape: [4] });
                scope(() => task("A", { out: "K" }));
                task("B", { inout: "K" });
                for (const runtime of ["host", "tmr"]) {
                  set({ runtime, clusters: 1 });
                  const seen = [];
                  for (let step = 0; step < 200 && seen.at(-1) !== "B=B"; step++) {
                    debug.step();
                    const now = map.lookup("K[1]").producers + "=" + map.list().entries.map((entry) => entry.task);
                    if (now !== seen.at(-1)) seen.push(now);
                  }
                  debug.back(1000);
                  print(seen[0], seen[1], seen.at(-1), map.list().entries.length);
                }
                task("C", { out: "K[0]" });
                print(map.lookup("K[0]").producers[0]);""").ok();

        assertThat(seen).isEqualTo("= A=A B=B 0\n= A=A B=B 0\nC\n");
    }
}
