package dev.dagsh.shell.command.build;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.protocol.MemoryModel;
import dev.dagsh.runtime.protocol.Protocol;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.scene.ProtocolScene;
import java.util.List;
import java.util.Map;

/** What {@code show} answers when a protocol has taken the graph's place. */
record ProtocolListing(MemoryModel memoryModel, List<String> actors, Map<String, Long> cells) implements Result {
    static ProtocolListing of(ProtocolScene scene) {
        Protocol protocol = scene.protocol();
        return new ProtocolListing(
                scene.memoryModel(), protocol.actors(), protocol.cells().firstValues());
    }

    @Override
    public void text(Text out) {
        out.line("a protocol under " + Spelling.of(memoryModel)).paragraph("actors: ", String.join(", ", actors));
        if (!cells.isEmpty()) {
            Table table = new Table("cell", "first value");
            cells.forEach(table::row);
            out.line().table(table);
        }
    }
}
