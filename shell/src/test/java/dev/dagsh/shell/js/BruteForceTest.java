package dev.dagsh.shell.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dagsh.shell.Shell;
import dev.dagsh.simulator.format.files.JsonValue;
import org.junit.jupiter.api.Test;

/** Holds {@code explore} to brute force, on generated protocols and kernels. Run more with -Ddagsh.scripts=N. */
final class BruteForceTest {
    @Test
    void aScriptIsProvedOnlyIfNoScheduleFails() {
        int scripts = Integer.getInteger("dagsh.scripts", 60);
        JsonValue counts = Shell.run("run", "shell/src/test/resources/dev/dagsh/shell/js/brute-force.js", "" + scripts)
                .json();
        assertThat(counts.get("wrong").asString()).isEmpty();
        for (String kind : new String[] {"protocol proved", "protocol fault", "kernels proved", "kernels fault"}) {
            assertThat(counts.get(kind).asLong()).as(kind).isGreaterThan(scripts / 30);
        }
    }
}
