package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.capacity.Resource;
import dev.dagsh.runtime.input.Quantities;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.RuntimeKind;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.timing.sizing.RingSize;
import dev.dagsh.simulator.timing.sizing.Sizing;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Sizes as people read them: the verdict, a row for each resource in use, and the lines to paste. */
final class SizeText {
    private final SizeReport report;
    private final Sizing sizing;
    private final Text out;
    private final boolean tmr;

    SizeText(SizeReport report, Text out) {
        this.report = report;
        this.sizing = report.sizing();
        this.out = out;
        tmr = report.runtime() == RuntimeKind.TMR;
    }

    void write() {
        verdict();
        table();
        report.notes().forEach(note -> out.line().paragraph("", note));
        paste(
                report.lowerBounds().isEmpty()
                        ? "The least sizes that fit every schedule:"
                        : "Lower bounds (>=), which may be too small:",
                RingSize::least);
        if (SizeReport.all(sizing).anyMatch(size -> size.unstalled() > size.least())) {
            paste("Those stall the orchestrator in a timed run, and these do not:", RingSize::unstalled);
        }
        largerHeaps();
    }

    private void verdict() {
        String runtime = Spelling.of(report.runtime());
        if (!report.fits()) {
            out.line(Style.BAD, "does not fit " + runtime);
        } else {
            out.add(Style.GOOD, "fits " + runtime)
                    .add(report.lowerBounds().isEmpty() ? "" : ", as far as the capture shows")
                    .line(report.stalls() ? ", but the orchestrator stalls for room" : "");
        }
        SizeReport.all(sizing).filter(size -> !size.fits()).forEach(size -> out.paragraph("  ", shortfall(size)));
        sizing.limits().forEach(breach -> out.paragraph("  ", "No size helps with " + breach.inWords() + "."));
    }

    private String shortfall(RingSize size) {
        Resource resource = size.resource();
        String what = "The " + Spelling.of(resource) + (tmr ? " of ring " + size.ring() : "") + " is "
                + resource.spell(size.current());
        return size.current() > size.least()
                ? what + ", which fails by where it wraps, though " + resource.spell(size.least()) + " fits."
                : what + ", and needs " + resource.spell(size.least()) + ".";
    }

    private void table() {
        List<RingSize> used =
                SizeReport.all(sizing).filter(size -> size.need().amount() > 0).toList();
        Table table = new Table("size", "ring", "now", "least", "peak", "no stall", "most needed");
        for (RingSize size : used) {
            Resource resource = size.resource();
            table.row(
                    Spelling.of(resource),
                    size.ring(),
                    resource.spell(size.current()),
                    (size.lowerBound() ? ">=" : "") + resource.spell(size.least()),
                    resource.spell(size.peak()),
                    resource.spell(size.unstalled()),
                    holders(size));
        }
        if (!used.isEmpty()) {
            out.line().table(table);
        }
    }

    private static String holders(RingSize size) {
        SizeReport.Holder holder = SizeReport.Holder.of(size);
        String tasks = Objects.equals(holder.oldest(), holder.task())
                ? holder.task()
                : holder.oldest() + " to " + holder.task();
        return size.resource().spell(holder.need()) + " for " + tasks
                + (holder.scope() == null || holder.scope().isEmpty() ? "" : ", scope at " + holder.scope());
    }

    private void paste(String heading, Function<RingSize, Long> size) {
        out.line().line(heading);
        SizeReport.runtimeEnv(sizing, size).forEach(line -> out.add("  ").line(Style.COMMAND, line));
        out.add("  in dagsh: ")
                .line(
                        Style.COMMAND,
                        SizeReport.resources(sizing).stream()
                                .map(resource -> resource.option(
                                        report.runtime(),
                                        sizing.of(resource).stream()
                                                .mapToLong(size::apply)
                                                .toArray()))
                                .collect(Collectors.joining(" ")));
    }

    private void largerHeaps() {
        List<Long> safe = sizing.safeHeaps();
        if (!safe.isEmpty() && !safe.equals(report.heap())) {
            out.line()
                    .paragraph(
                            "",
                            "Wrapping wastes room, so a larger heap can fail where a smaller fits. Every heap fits from "
                                    + safe.stream().map(Quantities::size).collect(Collectors.joining(",")) + " up.");
        }
    }
}
