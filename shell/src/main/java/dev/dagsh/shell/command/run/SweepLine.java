package dev.dagsh.shell.command.run;

import dev.dagsh.shell.render.Row;
import dev.dagsh.shell.render.Verdict;
import org.jspecify.annotations.Nullable;

/** What {@code sweep} and {@code merge} answer for one scene. */
sealed interface SweepLine extends Row permits SweepReport, BrokenScene {
    @Override
    Verdict verdict();

    /** Null if there is no count. */
    @Nullable
    Long failures();
}
