package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.shell.render.Verdict;
import dev.dagsh.simulator.diagnose.catalogue.Card;
import dev.dagsh.simulator.diagnose.hunt.Hunt;
import dev.dagsh.simulator.diagnose.hunt.Suspect;
import dev.dagsh.simulator.diagnose.hunt.Symptom;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code hunt} answers with. */
record HuntReport(
        Hunt.Findings found, List<Lead> leads, @Nullable Symptom symptom, long runs) implements Result {
    /** A suspect, and the command that shows its fault. */
    record Lead(Suspect suspect, String again) {}

    private record Entry(
            String defect, FaultKind fault, Map<String, String> needs, List<String> regardless, long seed) {
        static Entry of(Suspect suspect) {
            return new Entry(
                    suspect.settings().text(Setting.DEFECT),
                    suspect.fault(),
                    suspect.needs(),
                    suspect.regardless().stream().map(Setting::key).toList(),
                    suspect.seed());
        }
    }

    @Override
    public Object json() {
        return Map.of("suspects", found.suspects().stream().map(Entry::of).toList());
    }

    @Override
    public Verdict verdict() {
        Verdict verdict = !leads.isEmpty()
                ? Verdict.faults(found.suspects().stream().map(Suspect::fault).toList())
                : found.inconclusive() > 0 ? Verdict.INCONCLUSIVE : Verdict.OK;
        return found.interrupted() ? verdict.and(Verdict.INTERRUPTED) : verdict;
    }

    @Override
    public void text(Text out) {
        String count = leads.isEmpty() ? "no suspect" : Text.count(leads.size(), "suspect");
        out.add(leads.isEmpty() ? Style.WARNING : Style.BAD, count + (found.interrupted() ? " so far" : ""))
                .line(" for "
                        + (symptom == null
                                ? "any fault"
                                : "a " + Spelling.of(symptom).replace('-', ' ')) + ", of the " + found.defects()
                        + " defects of " + Spelling.of(found.given().runtime()));
        leads.forEach(lead -> write(out.line(), lead));
        out.line().paragraph("tried:   ", Text.count(runs, "run") + " each of " + listed(found.tried()));
        if (!found.skipped().isEmpty()) {
            out.paragraph("skipped: ", listed(found.skipped()) + ", where the graph does not fit");
        }
        if (found.inconclusive() > 0) {
            out.line(Text.count(found.inconclusive(), "run") + " did not end by the step limit; raise --max-steps.");
        }
        out.paragraph(
                "",
                "The defects are bugs that are already known. "
                        + (leads.isEmpty()
                                ? "Yours may be a new one, or too rare for so few runs."
                                : "Yours may be another with the same symptom."));
    }

    private void write(Text out, Lead lead) {
        Suspect suspect = lead.suspect;
        Defect defect = suspect.defect();
        out.add(Style.STRONG, defect == null ? "no defect" : Spelling.of(defect))
                .line(": " + Spelling.of(suspect.fault()) + " ("
                        + (defect == null
                                ? "the graph's own fault"
                                : Card.of(defect).report()) + ")");
        Table table = new Table("", "").indented();
        Settings given = suspect.trials().get(0).subject().settings();
        Stream.concat(suspect.trials().stream(), Stream.ofNullable(suspect.withoutEarlyDispatch()))
                .forEach(sweep -> table.row(
                        condition(sweep.subject().settings(), given),
                        Text.number(suspect.failuresIn(sweep)) + " of " + Text.number(sweep.runs())));
        out.table(table);
        String needs = suspect.needs().entrySet().stream().map(HuntReport::need).collect(Collectors.joining(" and "));
        out.paragraph(
                "  ",
                (needs.isEmpty() ? "It strikes as the scene is given." : "It needs " + needs + ".")
                        + (suspect.regardless().isEmpty()
                                ? ""
                                : " Early dispatch is innocent: the fault comes without it."));
        out.again(lead.again);
    }

    private static String need(Map.Entry<String, String> setting) {
        String option = "--" + setting.getKey() + " " + setting.getValue();
        return setting.getKey().equals(Setting.MEMORY.key()) ? "dirty memory (" + option + ")" : option;
    }

    private String listed(List<Settings> conditions) {
        return conditions.stream().map(each -> condition(each, found.given())).collect(Collectors.joining("; "));
    }

    private static String condition(Settings settings, Settings given) {
        return settings.equals(given) ? "as given" : settings.inWords(given);
    }
}
