package dev.dagsh.shell.command.debug;

import dev.dagsh.shell.definition.Usage;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.session.Action;
import dev.dagsh.shell.session.Call;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = {"Hold an actor where it is, while the others step.", "It steps again when named, or released."})
@Usage(example = {"task A", "park sched0", "continue"})
final class ParkCommand implements Action {
    @Parameters(arity = "1..*", paramLabel = "ACTOR", split = ",", description = "Who is held.")
    List<String> actors = List.of();

    record Parked(List<String> parked) implements Result {
        @Override
        public void text(Text out) {
            out.line(parked.isEmpty() ? "nobody is parked" : "parked: " + String.join(", ", parked));
        }
    }

    @Override
    public Result run(Call call) {
        return Debugging.fromStart(call, debugger -> {
            debugger.setParked(actors, true);
            return new Parked(debugger.parked());
        });
    }
}
