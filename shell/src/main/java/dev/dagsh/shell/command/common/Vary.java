package dev.dagsh.shell.command.common;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.shell.definition.Defines;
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
            description = "Give a row for each value of a setting, or of define.NAME. It may repeat.")
    List<String> given = List.of();

    public boolean isGiven() {
        return !given.isEmpty();
    }

    public List<Setting> settings() {
        return given.stream()
                .filter(option -> Defines.nameIn(option) == null)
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
        Set<String> varied = new HashSet<>();
        for (String option : given) {
            String[] parts = option.split("=", 2);
            if (parts.length < 2) {
                throw new BadInputException("--vary takes SETTING=A,B, such as early-dispatch=on,off, not " + option);
            }
            String define = Defines.nameIn(parts[0]);
            String key = define == null ? Setting.named(parts[0]).key() : Defines.PREFIX + define;
            if (!varied.add(key)) {
                throw new BadInputException("--vary names " + key + " twice; put its values in one list");
            }
            variants = cross(variants, key, parts[1].split(",", -1));
        }
        return variants;
    }

    private static List<Variant> cross(List<Variant> variants, String key, String[] values) {
        if ((long) variants.size() * values.length > MOST_ROWS) {
            throw new BadInputException("--vary is past the limit of " + Text.count(MOST_ROWS, "row"));
        }
        String define = Defines.nameIn(key);
        List<Variant> crossed = new ArrayList<>();
        for (Variant variant : variants) {
            for (String value : values) {
                Call call = define == null
                        ? variant.call.with(Setting.named(key), value)
                        : variant.call.withDefine(define, value);
                List<Row.Cell> label = new ArrayList<>(variant.label);
                label.add(new Row.Cell(key, define == null ? call.settings().text(Setting.named(key)) : value));
                crossed.add(new Variant(label, call));
            }
        }
        return crossed;
    }
}
