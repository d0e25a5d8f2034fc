package dev.dagsh.simulator.hazard.waits;

import dev.dagsh.simulator.hazard.waits.Needs.Moment;
import java.util.ArrayList;
import java.util.List;

/** A cycle of needs in words. Each moment of it cannot come before the next, nor the last before the first. */
final class CycleStory {
    private final Needs needs;
    private final List<Moment> cycle;

    CycleStory(Needs needs, List<Moment> cycle) {
        this.needs = needs;
        this.cycle = cycle;
    }

    List<String> names(Needs.Kind kind) {
        return cycle.stream()
                .filter(moment -> moment.kind() == kind)
                .map(needs::name)
                .toList();
    }

    /** Such as {@code recv@0 -> recv@1 -> recv@0}. */
    String arrows(Needs.Kind kind) {
        return String.join(" -> ", names(kind)) + " -> " + names(kind).get(0);
    }

    List<String> sentences() {
        List<String> sentences = new ArrayList<>();
        for (int i = 0; i < cycle.size(); i++) {
            Moment moment = cycle.get(i);
            Moment cause = cycle.get((i + 1) % cycle.size());
            String sentence = switch (moment.kind()) {
                case HOLD -> "";
                case WAIT ->
                    moment.use() == null
                            ? needs.name(moment) + " cannot finish until " + needs.name(cause) + " has run."
                            : needs.name(moment) + " waits for " + moment.use() + ", which needs the signal of "
                                    + needs.name(cause) + ".";
                case SIGNAL -> heldBack(moment, cause);
                case CALL ->
                    cause.kind() == Needs.Kind.CALL
                            ? ""
                            : name(moment) + " cannot return before " + name(cause) + " has completed.";
                case START ->
                    needs.name(moment) + " "
                            + needs.ranks
                                    .get(cause.rank())
                                    .blockade(cause.task())
                                    .how(moment.task(), task -> needs.name(cause.rank(), task));
            };
            if (!sentence.isEmpty()) {
                sentences.add(sentence);
            }
        }
        return sentences;
    }

    private String heldBack(Moment signal, Moment cause) {
        if (cause.kind() == Needs.Kind.CALL) {
            return name(signal) + " is not submitted until " + name(cause) + " returns.";
        }
        if (cause.task() != signal.task()) {
            return name(signal) + " comes after " + name(cause) + ".";
        }
        return cause.kind() == Needs.Kind.WAIT ? name(signal) + " waits before it signals." : "";
    }

    private String name(Moment moment) {
        return moment.kind() == Needs.Kind.CALL
                ? needs.ranks.get(moment.rank()).order.op(moment.task()).toString()
                : needs.name(moment);
    }
}
