package dev.dagsh.shell.command.run;

import static java.util.Objects.requireNonNull;

import dev.dagsh.shell.command.common.Comparison;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@code --count} leaves of a result: the number of failures, a line for each row, and the same verdict. */
record FailureCounts(Result whole, List<SweepLine> rows) implements Result {
    @Override
    public Object json() {
        return whole instanceof Comparison
                ? rows.stream().map(SweepLine::failures).toList()
                : requireNonNull(rows.get(0).failures());
    }

    @Override
    public void text(Text out) {
        rows.forEach(row -> out.line(Objects.toString(row.failures(), "error")));
    }

    @Override
    public @Nullable Verdict verdict() {
        return whole.verdict();
    }
}
