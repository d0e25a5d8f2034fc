package dev.dagsh.shell.command.explain;

import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.diagnose.dump.Dump;
import dev.dagsh.simulator.diagnose.dump.DumpWriter;
import dev.dagsh.simulator.format.files.JsonWriter;

/** What {@code dump} answers. As JSON it is the file itself, so that it can be piped to {@code replay}. */
record DumpReport(Dump dump, Result words) implements Result {
    @Override
    public void text(Text out) {
        words.text(out);
    }

    @Override
    public JsonWriter.Value json() {
        return json -> DumpWriter.write(json, dump);
    }
}
