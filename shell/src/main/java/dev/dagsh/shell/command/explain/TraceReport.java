package dev.dagsh.shell.command.explain;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Actor.Role;
import dev.dagsh.shell.command.common.StepTable;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.TextOnly;
import dev.dagsh.simulator.diagnose.explain.Trace;
import dev.dagsh.simulator.run.FaultReport;
import dev.dagsh.simulator.run.replay.StepLine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Steps with a column an actor. A line holds one step, so its text may run on over the columns to its right, and the
 * columns need only be as wide as their headings.
 *
 * @param cells what the filter named, whose reads and writes are the ones to show
 */
record TraceReport(
        List<StepLine> steps,
        long earlier,
        long polls,
        @Nullable FaultReport fault,
        @TextOnly List<Trace.Column> actors,
        @TextOnly boolean inFull,
        @TextOnly List<String> cells)
        implements Result {

    private static final int GAP = 2;
    private static final int USUAL_WIDTH = 80;
    /** The last column keeps at least this much of the line. */
    private static final int LAST_COLUMN = 36;

    @Override
    public void text(Text out) {
        if (earlier > 0) {
            out.line(Style.FAINT, "... " + Text.count(earlier, "earlier step") + "; --from 1 shows them");
        }
        if (steps.isEmpty()) {
            out.line("no step passes the filters");
        } else {
            columns(out);
        }
        if (polls > 0) {
            out.line(Style.FAINT, Text.count(polls, "poll") + " left out; --all shows them");
        }
        if (fault != null) {
            out.add(Style.BAD, "fault: " + Spelling.of(fault.kind())).line(" at step " + fault.step());
        }
    }

    private void columns(Text out) {
        int digits = Math.max(
                "step".length(),
                Long.toString(steps.get(steps.size() - 1).step()).length());
        Map<String, String> headingOf = headings((out.width() == Text.UNLIMITED ? USUAL_WIDTH : out.width()) - digits);
        Map<String, String> leads = new LinkedHashMap<>();
        StringBuilder top = new StringBuilder();
        StringBuilder lead = new StringBuilder();
        for (String heading : headingOf.values().stream().distinct().toList()) {
            leads.put(heading, lead.toString());
            top.append(heading).append(" ".repeat(GAP));
            lead.append('|').append(" ".repeat(heading.length() + GAP - 1));
        }
        out.line(Style.STRONG, margin("step", digits) + top.toString().stripTrailing());
        for (StepLine step : steps) {
            String heading = headingOf.getOrDefault(step.actor(), step.actor());
            String who = heading.equals(step.actor()) ? "" : step.actor() + " ";
            String details = details(step);
            out.hanging(
                    margin(Long.toString(step.step()), digits) + leads.getOrDefault(heading, ""),
                    who + step.action() + (details.isEmpty() ? "" : "  (" + details + ")"));
        }
    }

    /** Each actor's column. Where they do not fit, actors of one role share, starting with the cores. */
    private Map<String, String> headings(int width) {
        Map<String, String> headingOf = new LinkedHashMap<>();
        actors.forEach(actor -> headingOf.put(actor.name(), actor.name()));
        for (Role role : List.of(Role.EVENT, Role.STORE_BUFFER, Role.CORE, Role.SCHEDULER, Role.USER)) {
            List<String> all = headingOf.values().stream().distinct().toList();
            int taken = all.subList(0, all.size() - 1).stream()
                    .mapToInt(heading -> heading.length() + GAP)
                    .sum();
            List<Trace.Column> sharing =
                    actors.stream().filter(actor -> actor.role() == role).toList();
            if (GAP + taken + LAST_COLUMN > width && sharing.size() > 1) {
                sharing.forEach(
                        actor -> headingOf.put(actor.name(), role == Role.USER ? "actors" : Spelling.of(role) + "s"));
            }
        }
        return headingOf;
    }

    private String details(StepLine step) {
        if (inFull) {
            return String.join("; ", step.details());
        }
        List<String> named = step.details().stream()
                .filter(detail ->
                        cells.stream().anyMatch(cell -> detail.startsWith(cell) || detail.startsWith("reads " + cell)))
                .toList();
        return StepTable.some(named.isEmpty() ? step.gist() : named);
    }

    private static String margin(String text, int digits) {
        return " ".repeat(digits - text.length()) + text + " ".repeat(GAP);
    }
}
