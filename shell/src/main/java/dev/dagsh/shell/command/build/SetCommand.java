package dev.dagsh.shell.command.build;

import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.command.common.SettingsListing;
import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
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

    @Override
    public Result run(Call call) {
        Settings before = call.workspace().settings();
        Settings after = setting == null || value == null
                ? call.settings()
                : call.settings().with(setting, value);
        call.workspace().setSettings(after);
        if (value != null || (call.setsOptions() && call.sources().isEmpty())) {
            call.workspace().countAsChange();
            return call.reply(out -> changes(out, before, after));
        }
        return setting == null ? SettingsListing.all(after) : new SettingsListing(after, List.of(setting));
    }

    private static void changes(Text out, Settings before, Settings after) {
        Map<String, String> was = before.changedFrom(after);
        after.changedFrom(before).forEach((key, text) -> out.line(key + " is " + text + ", was " + was.get(key)));
    }
}
