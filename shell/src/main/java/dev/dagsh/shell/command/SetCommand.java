package dev.dagsh.shell.command;

import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Change a setting, or list the settings.",
            "A command that takes a SOURCE also takes each setting as an option, which holds for that command only."
        })
@Usage(
        sources = Sources.ONE,
        example = {"set runtime host", "set defect erase-unconditional", "set"})
final class SetCommand implements Action {
    @Parameters(index = "0", arity = "0..1", paramLabel = "NAME", description = "The setting. Default: all.")
    @Nullable
    Setting setting;

    @Parameters(index = "1", arity = "0..1", paramLabel = "VALUE", description = "Its new value.")
    @Nullable
    String value;

    /** As JSON, an object from each setting's name to its value. */
    record Listing(Settings settings, List<Setting> shown) implements Result {
        @Override
        public Object json() {
            Map<String, String> values = new LinkedHashMap<>();
            shown.forEach(setting -> values.put(setting.key(), settings.text(setting)));
            return values;
        }

        @Override
        public void text(Text out) {
            Table table = new Table("setting", "value", "meaning");
            shown.forEach(setting -> table.row(setting.key(), settings.text(setting), setting.description()));
            out.table(table);
        }
    }

    static Listing all(Settings settings) {
        return new Listing(settings, List.of(Setting.values()));
    }

    @Override
    public Result run(Call call) {
        Settings before = call.workspace().settings();
        Settings after = setting == null || value == null
                ? call.settings()
                : call.settings().with(setting, value);
        call.workspace().setSettings(after);
        if (value != null || (call.setsOptions() && call.sources().isEmpty())) {
            return call.reply(out -> changes(out, before, after));
        }
        return setting == null ? all(after) : new Listing(after, List.of(setting));
    }

    private static void changes(Text out, Settings before, Settings after) {
        for (Setting setting : Setting.values()) {
            if (!before.text(setting).equals(after.text(setting))) {
                out.line(setting.key() + " is " + after.text(setting) + ", was " + before.text(setting));
            }
        }
    }
}
