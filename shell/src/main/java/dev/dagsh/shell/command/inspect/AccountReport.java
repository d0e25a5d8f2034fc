package dev.dagsh.shell.command.inspect;

import dev.dagsh.shell.command.common.Micros;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.simulator.timing.SpanAccount;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The four parts of a span, which add up to it. */
public record AccountReport(
        double runningUs,
        double coreWaitUs,
        double runtimeUs,
        double submitUs,
        @TextOnly List<SpanAccount.Share> kernels) {
    /** What each part is called, in the order of {@link #parts}. */
    static final List<String> PARTS =
            List.of("kernels running", "ready, with no core", "the runtime's work", "not yet submitted");

    private static final int MOST_WAITS = 4;

    /** Shorter waits than this share of the span go unnamed. */
    private static final double LEAST_WAIT = 0.02;

    public static @Nullable AccountReport of(@Nullable SpanAccount account) {
        return account == null
                ? null
                : new AccountReport(
                        account.runningNanos() / 1000.0,
                        account.coreWaitNanos() / 1000.0,
                        account.runtimeNanos() / 1000.0,
                        account.submitNanos() / 1000.0,
                        account.kernels());
    }

    List<Double> parts() {
        return List.of(runningUs, coreWaitUs, runtimeUs, submitUs);
    }

    private double spanUs() {
        return runningUs + coreWaitUs + runtimeUs + submitUs;
    }

    void write(Text out, @Nullable AccountReport measured) {
        List<String> headings = new ArrayList<>(List.of("the span is", "predicted", "share"));
        if (measured != null) {
            headings.add("measured");
        }
        Table table = new Table(headings).indented();
        for (int part = 0; part < PARTS.size(); part++) {
            double us = parts().get(part);
            List<String> row = new ArrayList<>(List.of(PARTS.get(part), Micros.of(us), Micros.percent(us / spanUs())));
            if (measured != null) {
                row.add(Micros.of(measured.parts().get(part)));
            }
            table.row(row);
        }
        out.line().table(table);
        writeWaits(out);
    }

    private void writeWaits(Text out) {
        List<SpanAccount.Share> waits = kernels.stream()
                .filter(share -> share.coreWaitNanos() > 1000 * LEAST_WAIT * spanUs())
                .sorted(Comparator.comparingLong(SpanAccount.Share::coreWaitNanos)
                        .reversed())
                .limit(MOST_WAITS)
                .toList();
        if (!waits.isEmpty()) {
            Table table = new Table("with no core", "for", "mostly behind").indented();
            waits.forEach(share -> table.row(
                    share.kernel(),
                    Micros.ofNanos((double) share.coreWaitNanos()),
                    share.kernel().equals(share.behind()) ? "its own kernel" : String.valueOf(share.behind())));
            out.line().table(table);
        }
    }
}
