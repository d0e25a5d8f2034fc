package dev.dagsh.shell.session;

import dev.dagsh.shell.render.Exit;
import dev.dagsh.shell.render.Verdict;

/** The status that a command script has earned so far. Its last verdict counts unless an {@code expect} accepts it. */
final class Tally {
    private Exit settled = Exit.OK;
    private Exit open = Exit.OK;
    private boolean missed;

    void add(Verdict verdict) {
        settled = settled.or(open);
        open = verdict.exit();
    }

    void expectation(boolean met) {
        open = Exit.OK;
        missed |= !met;
    }

    boolean missedAnExpectation() {
        return missed;
    }

    Exit exit() {
        return settled.or(open).or(missed ? Exit.FOUND : Exit.OK);
    }
}
