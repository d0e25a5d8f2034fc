package dev.dagsh.simulator.run.replay;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Layout;
import dev.dagsh.runtime.machine.Region;
import java.util.BitSet;
import java.util.List;

/** Finds the cells that a person means by a name. */
final class CellNames {
    private static final int MOST_SUGGESTED = 1_000;

    private CellNames() {}

    static BitSet find(Layout layout, String name) {
        BitSet cells = new BitSet();
        String wanted = name.replace(" ", "");
        for (Region region : layout.regions()) {
            int end = region.base() + region.length();
            if (region.name().equals(name)
                    || region.name().startsWith(name + ".")
                    || region.name().startsWith(name + "@")) {
                cells.set(region.base(), end);
            } else if (name.startsWith(region.name() + "[")) {
                for (int address = region.base(); address < end; address++) {
                    cells.set(address, region.cellName(address).replace(" ", "").equals(wanted));
                }
            }
        }
        if (cells.isEmpty()) {
            throw unknown(layout, name);
        }
        return cells;
    }

    private static BadInputException unknown(Layout layout, String name) {
        for (Region region : layout.regions()) {
            if (name.startsWith(region.name() + "[")) {
                return new BadInputException("there is no cell " + name + "; " + region.name() + " starts with "
                        + region.cellName(region.base()));
            }
        }
        List<String> names = layout.regions().stream()
                .map(Region::name)
                .limit(MOST_SUGGESTED)
                .toList();
        String hint = Spelling.suggest(name, names);
        return new BadInputException(
                "there is no cell " + name + (hint.isEmpty() ? "; trace shows their names" : hint));
    }
}
