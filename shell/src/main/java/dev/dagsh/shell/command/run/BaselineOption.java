package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.shell.session.Call;
import dev.dagsh.shell.session.Source;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.search.sweep.Baseline;
import dev.dagsh.simulator.search.sweep.SweepJson;
import dev.dagsh.simulator.search.sweep.SweepRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --baseline} option of {@code sweep} and {@code merge}. */
final class BaselineOption {
    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description =
                    "Compare each row with this earlier --json result. Only what is worse, or new and failing, is then a finding.")
    @Nullable
    Path file;

    private @Nullable Baseline baseline;

    boolean isGiven() {
        return file != null;
    }

    /** Refuses a bad file before the long work. */
    void read(Call call) {
        if (file != null) {
            try (Source source = call.session().source(file)) {
                baseline = new Baseline(
                        JsonReader.read(source.reader(), source.name(), json -> SweepJson.readRows(json.value())));
            }
        }
    }

    /** Null without the option. See {@link Baseline#judge}. */
    Baseline.@Nullable Pairing judge(SweepRow.Counted row, Collection<Setting> varied, int rows) {
        return baseline == null ? null : baseline.judge(row, varied, rows);
    }

    /** A scene that was deleted or renamed must not pass for one that got better. */
    void warnOfScenesLeftOut(Call call, Collection<@Nullable String> sources) {
        List<String> gone = new ArrayList<>(baseline == null ? List.of() : baseline.unpairedSources());
        gone.removeAll(sources);
        if (!gone.isEmpty()) {
            call.warn("the baseline has scenes that this result lacks: " + String.join(", ", gone));
        }
    }
}
