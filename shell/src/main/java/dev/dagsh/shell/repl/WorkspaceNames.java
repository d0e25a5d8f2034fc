package dev.dagsh.shell.repl;

import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.machine.Model;
import dev.dagsh.runtime.machine.Region;
import dev.dagsh.shell.session.Session;
import dev.dagsh.shell.workspace.LastRun;
import dev.dagsh.shell.workspace.Workspace;
import java.util.Objects;

/** Offers the names that the workspace holds at this moment. */
final class WorkspaceNames {
    private final Session session;

    WorkspaceNames(Session session) {
        this.session = session;
    }

    void tasks(Offers offers) {
        if (session.workspace().holdsGraph()) {
            session.workspace().builder().tasks().forEach(task -> offers.add(task.name()));
        }
    }

    void kernels(Offers offers) {
        if (session.workspace().holdsGraph()) {
            session.workspace().builder().tasks().stream()
                    .map(Task::kernelName)
                    .filter(Objects::nonNull)
                    .forEach(offers::add);
        }
    }

    /** A slice may follow the name. */
    void tensors(Offers offers) {
        if (session.workspace().holdsGraph()) {
            session.workspace().builder().tensors().forEach(tensor -> offers.addOpen(tensor.name()));
        }
    }

    void actors(Offers offers) {
        model().actors().forEach(actor -> offers.add(actor.name()));
    }

    void steps(Offers offers) {
        model().actors().forEach(actor -> actor.stepNames().forEach(offers::add));
    }

    /** Regions first, and a region's cells once its bracket is open. */
    void cells(Offers offers) {
        for (Region region : model().memory().layout().regions()) {
            if (region.index() == null) {
                offers.add(region.name());
            } else if (!offers.typed().startsWith(region.name() + "[")) {
                offers.addOpen(region.name());
            } else {
                for (int cell = 0; cell < region.length(); cell++) {
                    offers.add(region.cellName(region.base() + cell));
                }
            }
        }
    }

    /** The debugger looks into the last run, which keeps its own settings. */
    private Model model() {
        Workspace workspace = session.workspace();
        LastRun last = workspace.lastRun();
        return (last != null ? last.scene() : workspace.scene(workspace.settings())).newModel();
    }
}
