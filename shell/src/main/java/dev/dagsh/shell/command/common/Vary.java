package dev.dagsh.shell.command.common;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Row;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Call;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** The {@code --vary} option: runs a command once for each combination of some settings' values. */
public final class Vary {
    private static final int MOST_ROWS = 10_000;

    @Option(
            names = "--vary",
            paramLabel = "SETTING=A,B",
            description = "Give a row for each value of a setting. It may repeat.")
    List<String> given = List.of();

    public boolean isGiven() {
        return !given.isEmpty();
    }

    public List<Setting> settings() {
        return given.stream()
                .map(option -> Setting.named(option.split("=", 2)[0]))
                .toList();
    }

    /** The call to make for one row, and the cells that tell that row from the others. */
    public record Variant(List<Row.Cell> label, Call call) {}

    /** The command's own result if nothing varies, and else a comparison. */
    public Result run(Call call, Function<Call, Row> command) {
        return given.isEmpty() ? command.apply(call) : Comparison.of(variants(call), command);
    }

    /** Every combination, the last {@code --vary} changing fastest. Without the option, the call alone. */
    public List<Variant> variants(Call call) {
        List<Variant> variants = List.of(new Variant(List.of(), call));
        Set<Setting> varied = new HashSet<>();
        for (String option : given) {
            String[] parts = option.split("=", 2);
            if (parts.length < 2) {
                throw new BadInputException("--vary takes SETTING=A,B, such as early-dispatch=on,off, not " + option);
            }
            Setting setting = Setting.named(parts[0]);
            if (!varied.add(setting)) {
                throw new BadInputException("--vary names " + setting.key() + " twice; put its values in one list");
            }
            variants = cross(variants, setting, parts[1].split(",", -1));
        }
        return variants;
    }

    private static List<Variant> cross(List<Variant> variants, Setting setting, String[] values) {
        if ((long) variants.size() * values.length > MOST_ROWS) {
            throw new BadInputException("--vary is past the limit of " + Text.count(MOST_ROWS, "row"));
        }
        List<Variant> crossed = new ArrayList<>();
        for (Variant variant : variants) {
            for (String value : values) {
                Call call = variant.call.with(setting, value);
                List<Row.Cell> label = new ArrayList<>(variant.label);
                label.add(new Row.Cell(setting.key(), call.settings().text(setting)));
                crossed.add(new Variant(label, call));
            }
        }
        return crossed;
    }
}
