package dev.dagsh.shell.command.run;

import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.settings.Defect;
import dev.dagsh.runtime.settings.Settings;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.diagnose.catalogue.Card;
import dev.dagsh.simulator.diagnose.catalogue.SwitchedOn;

/** For a search that found nothing with a defect on: a clean result may only mean that the scene cannot show it. */
final class UnmetNeeds {
    private UnmetNeeds() {}

    static void write(Text out, Settings settings) {
        for (Defect defect : SwitchedOn.in(settings)) {
            String name = Spelling.of(defect);
            out.paragraph(
                    "  note: ",
                    name + " is on, but did not strike. It needs "
                            + Card.of(defect).needs() + " For a scene that has this: defects " + name);
        }
    }
}
