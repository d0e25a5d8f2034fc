package dev.dagsh.shell.command.common;

import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Settings as a table; as JSON, an object from each setting's name to its value. */
public record SettingsListing(Settings settings, List<Setting> shown) implements Result {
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

    public static SettingsListing all(Settings settings) {
        return new SettingsListing(settings, List.of(Setting.values()));
    }
}
