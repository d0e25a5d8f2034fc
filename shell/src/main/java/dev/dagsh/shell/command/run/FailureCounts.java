package dev.dagsh.shell.command.run;

import dev.dagsh.shell.command.common.Comparison;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code --count} leaves of a result: the number of failures, a line for each row, and the same verdict. */
record FailureCounts(Result whole, List<SweepReport> rows) implements Result {
    @Override
    public Object json() {
        List<Long> failures = rows.stream().map(row -> row.counts().failures()).toList();
        return whole instanceof Comparison ? failures : failures.get(0);
    }

    @Override
    public void text(Text out) {
        rows.forEach(row -> out.line(Long.toString(row.counts().failures())));
    }

    @Override
    public @Nullable Verdict verdict() {
        return whole.verdict();
    }
}
