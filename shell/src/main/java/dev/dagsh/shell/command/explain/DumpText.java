package dev.dagsh.shell.command.explain;

import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.command.common.RunReport;
import dev.dagsh.shell.command.common.StateTables;
import dev.dagsh.shell.command.common.StepTable;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.diagnose.dump.Dump;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.FaultReport.Involved;
import dev.dagsh.simulator.run.Status;
import dev.dagsh.simulator.run.replay.StepLine;
import java.util.List;

/** A dump as people read it: the verdict, the settings, the state and the last steps. */
final class DumpText {
    private static final int LAST_STEPS = 8;

    private final Dump dump;
    private final boolean all;

    DumpText(Dump dump, boolean all) {
        this.dump = dump;
        this.all = all;
    }

    void write(Text out, String again) {
        if (dump.result().status() == Status.INCONCLUSIVE && !dump.schedule().endsFairly()) {
            out.line("stopped after " + Text.count(dump.result().steps(), "step") + ", before the run's end");
        } else {
            RunReport.of(dump.result(), again).text(out);
        }
        String settings = settings();
        if (!settings.isEmpty()) {
            out.line().paragraph("settings: ", settings);
        }
        FaultReport fault = dump.result().fault();
        new StateTables(fault == null ? Involved.NOTHING : fault.involves(), all).write(out, dump.state());
        List<StepLine> steps = dump.lastSteps();
        if (!steps.isEmpty()) {
            out.line().line(Style.STRONG, "last steps");
            StepTable.write(
                    out, all ? steps : steps.subList(Math.max(0, steps.size() - LAST_STEPS), steps.size()), all);
        }
    }

    /** A graph's runtime, and whatever is not the default. */
    private String settings() {
        Settings settings = dump.settings();
        String changed = settings.inWords(Settings.DEFAULT);
        if (dump.graph() == null || settings.runtime() != Settings.DEFAULT.runtime()) {
            return changed;
        }
        return "runtime " + settings.text(Setting.RUNTIME) + (changed.isEmpty() ? "" : ", " + changed);
    }
}
