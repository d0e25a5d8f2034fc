package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.tensor.Tensor;
import dev.dagsh.runtime.tensor.View;
import org.jspecify.annotations.Nullable;

/** One thing that the orchestrator does. */
public sealed interface Op {
    /** Submits the task with this number. */
    record Submit(int task) implements Op {}

    record BeginScope(boolean manual) implements Op {}

    record EndScope() implements Op {}

    /** Starts a new run on the host. Every scope has been ended before it. */
    record NextRun() implements Op {}

    /** Puts an entry in the TensorMap by hand. An owner that is no earlier task counts as finished. */
    record MapInsert(View view, String owner, int run) implements Op {}

    /** Erases one owner's entries on a tensor, or with no owner, all of them. */
    record MapErase(Tensor tensor, @Nullable String owner, int run) implements Op {}
}
