package dev.dagsh.shell.command.inspect;

import dev.dagsh.kernel.KernelReport;
import dev.dagsh.kernel.decide.Reason;
import dev.dagsh.runtime.input.Printable;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The result of {@code split}. {@code compared} says whether there was an older version to find cache hits in. */
record SplitReport(String file, List<KernelReport> kernels, boolean compared) implements Result {
    private static final int MOST_CONSTRUCTS_LISTED = 20;
    /** Of a very long line, how many characters are shown on each side of the marked ones. */
    private static final int CONTEXT = 80;

    record Entry(
            String name,
            String decision,
            int constructs,
            @Nullable Reason reason,
            @Nullable Boolean verified,
            int cacheHits,
            String detail) {}

    record Entries(List<Entry> kernels) {}

    @Override
    public Object json() {
        return new Entries(kernels.stream().map(SplitReport::entry).toList());
    }

    @Override
    public Verdict verdict() {
        return kernels.stream().anyMatch(SplitReport::isWrong) ? Verdict.FOUND : Verdict.OK;
    }

    @Override
    public void text(Text out) {
        for (int i = 0; i < kernels.size(); i++) {
            if (i > 0) {
                out.line();
            }
            write(kernels.get(i), out);
        }
    }

    private void write(KernelReport kernel, Text out) {
        out.add(Style.STRONG, kernel.name() + ": ");
        out.add(kernel.splits() ? Style.GOOD : Style.WARNING, decision(kernel));
        if (kernel.reason() != null) {
            out.add(" (" + Spelling.of(kernel.reason()) + ")");
        }
        if (kernel.reason() != Reason.UNSUPPORTED) {
            out.add(", " + Text.count(kernel.constructs(), "construct"));
            out.add(compared ? ", " + Text.number(kernel.constructs() - kernel.cacheHits()) + " to recompile" : "");
        }
        out.line().add("  ").line(isWrong(kernel) ? Style.BAD : Style.PLAIN, kernel.detail());
        if (kernel.splits()) {
            writeConstructs(kernel, out);
        } else if (!kernel.excerpts().isEmpty()) {
            writeExcerpts(kernel.excerpts(), out);
        }
        if (kernel.exactDisagrees()) {
            String other = kernel.splits()
                    ? "keeps it whole, as this split may be wrong"
                    : "splits it, so this is a false fallback";
            out.add(Style.STRONG, "  note: ").line("--guard exact " + other);
        }
    }

    /** Of many constructs, it lists those to recompile first. */
    private void writeConstructs(KernelReport kernel, Text out) {
        List<KernelReport.Launch> launches = kernel.launches();
        Table table = new Table(cells("construct", "line", "copies", "cache", "code")).indented();
        IntStream.range(0, launches.size())
                .boxed()
                .sorted(Comparator.comparing(number -> launches.get(number).cached()))
                .limit(MOST_CONSTRUCTS_LISTED)
                .sorted()
                .forEach(number -> {
                    KernelReport.Launch launch = launches.get(number);
                    table.row(this.<Object>cells(
                            number, launch.line(), launch.copied(), launch.cached() ? "hit" : "miss", launch.code()));
                });
        out.table(table);
        if (launches.size() > MOST_CONSTRUCTS_LISTED) {
            out.line(Style.FAINT, "  and " + Text.number(launches.size() - MOST_CONSTRUCTS_LISTED) + " more");
        }
    }

    private <T> List<T> cells(T number, T line, T copies, T cache, T code) {
        return compared ? List.of(number, line, copies, cache, code) : List.of(number, line, copies, code);
    }

    private void writeExcerpts(List<KernelReport.Excerpt> excerpts, Text out) {
        int digits = Integer.toString(excerpts.get(excerpts.size() - 1).line()).length();
        String margin = " ".repeat(2 + digits);
        out.add(Style.FAINT, margin + "--> ")
                .line(file + ":" + excerpts.get(0).line() + ":"
                        + excerpts.get(0).column());
        for (KernelReport.Excerpt excerpt : excerpts) {
            String text = excerpt.text();
            int start = excerpt.column() - 1;
            int end = start + Math.min(excerpt.length(), CONTEXT);
            String before =
                    shown(start > CONTEXT ? "..." + text.substring(start - CONTEXT, start) : text.substring(0, start));
            String marked = shown(text.substring(start, end));
            String after = shown(
                    text.length() - end > CONTEXT ? text.substring(end, end + CONTEXT) + "..." : text.substring(end));
            String number = Integer.toString(excerpt.line());
            out.add(Style.FAINT, margin.substring(number.length()) + number + " | ")
                    .line((before + marked + after).stripTrailing());
            out.add(Style.FAINT, margin + " | ").add(" ".repeat(before.length()));
            out.line(Style.WARNING, ("^".repeat(Math.max(1, marked.length())) + " " + excerpt.label()).stripTrailing());
        }
    }

    private static String shown(String code) {
        return Printable.line(code.replace("\t", "    "));
    }

    private static Entry entry(KernelReport kernel) {
        return new Entry(
                kernel.name(),
                decision(kernel),
                kernel.constructs(),
                kernel.reason(),
                kernel.verified(),
                kernel.cacheHits(),
                kernel.detail());
    }

    private static String decision(KernelReport kernel) {
        return kernel.splits() ? "split" : "whole";
    }

    private static boolean isWrong(KernelReport kernel) {
        return Boolean.FALSE.equals(kernel.verified());
    }
}
