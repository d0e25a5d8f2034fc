package dev.dagsh.runtime.routine.hbg;

import dev.dagsh.runtime.graph.Op;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.machine.Fault;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.machine.Phrase;
import dev.dagsh.runtime.routine.program.RunContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code get} and {@code put} on hbg. They act on the host's copy before anything runs, so they cannot wait. */
public final class HostAccess {
    private HostAccess() {}

    /** The error of the first that names a view with a writer; null if none does. */
    public static @Nullable Fault refusal(RunContext run) {
        Plan plan = run.plan();
        List<Op> ops = plan.graph().ops();
        for (int at = 0; at < ops.size(); at++) {
            if (ops.get(at) instanceof Op.Access access) {
                int[] writers = plan.writersFoundBy(at);
                int[] entries = plan.entriesFoundBy(at);
                if (writers.length > 0 || entries.length > 0) {
                    Object writer = writers.length > 0 ? run.mention(writers[0]) : plan.entryOwnerName(entries[0]);
                    return new Fault(
                            FaultKind.INVALID_ARGUMENT,
                            Phrase.of(
                                    access,
                                    " names what ",
                                    writer,
                                    " writes, but on hbg no task runs until the whole graph is built (error 5).\n",
                                    "Only tmr can wait for it."));
                }
            }
        }
        return null;
    }
}
