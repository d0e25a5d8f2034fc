package dev.dagsh.simulator.run.replay;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Actor;
import dev.dagsh.runtime.machine.Model;
import java.util.BitSet;
import java.util.List;

/** Finds a model's actors, tasks, steps and cells by the names that people type. It refuses an unknown name. */
public final class Names {
    private static final int MOST_LISTED = 8;

    private final Model model;

    public Names(Model model) {
        this.model = model;
    }

    public int actor(String name) {
        return find("actor", name, model.actors().stream().map(Actor::name).toList());
    }

    /** A captured task need not be given with its kernel's name. */
    public int task(String name) {
        List<String> labels = model.taskNames();
        for (int task = labels.contains(name) ? labels.size() : 0; task < labels.size(); task++) {
            if (labels.get(task).startsWith(name.strip() + " (")) {
                return task;
            }
        }
        return find("task", name, labels);
    }

    /** Any name passes if some actor cannot list its steps. */
    public String step(String name) {
        if (model.actors().stream().anyMatch(actor -> actor.stepNames().isEmpty())) {
            return name;
        }
        List<String> known = model.actors().stream()
                .flatMap(actor -> actor.stepNames().stream())
                .distinct()
                .toList();
        return known.get(find("step", name, known));
    }

    /** One cell, as {@code state[A]}; a region, as {@code state}; or all under a prefix, as {@code drain}. */
    public BitSet cells(String name) {
        return CellNames.find(model.memory().layout(), name);
    }

    private static int find(String what, String name, List<String> known) {
        int exact = known.indexOf(known.contains(name) ? name : name.strip());
        if (exact >= 0) {
            return exact;
        }
        for (int i = 0; i < known.size() && !what.equals("task"); i++) {
            if (known.get(i).equalsIgnoreCase(name.strip())) {
                return i;
            }
        }
        String hint = Spelling.suggest(name, known);
        if (hint.isEmpty() && !known.isEmpty()) {
            hint = "; there are " + String.join(", ", known.subList(0, Math.min(known.size(), MOST_LISTED)))
                    + (known.size() > MOST_LISTED ? " and " + (known.size() - MOST_LISTED) + " more" : "");
        }
        throw new BadInputException("there is no " + what + " '" + name + "'" + hint);
    }
}
