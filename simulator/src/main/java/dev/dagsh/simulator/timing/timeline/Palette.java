package dev.dagsh.simulator.timing.timeline;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A colour for each of the kernels that take the most time. All are light enough to write on, and none is red. */
public final class Palette {
    public static final String OTHER = "#c8cdd2";

    public static final List<String> COLOURS = List.of(
            "#7fb2e5", "#f5b261", "#8fcf8a", "#c9a3e0", "#f2dc6b", "#6fd0c8", "#f3a8c8", "#c4a484", "#b5c95a",
            "#9aa0f0", "#c6e2fa", "#fbdcb4", "#cdeec4", "#4fa89b");

    private final String[] kernels;
    private final Map<String, String> colours = new LinkedHashMap<>();
    private final boolean hasOthers;

    Palette(Timeline timeline) {
        kernels = new String[timeline.model().taskNames().size()];
        Map<String, Double> busy = new LinkedHashMap<>();
        for (Bar bar : timeline.bars()) {
            if (bar.task() >= 0) {
                if (kernels[bar.task()] == null) {
                    kernels[bar.task()] = timeline.kernel(bar.task(), COLOURS.size());
                }
                busy.merge(kernels[bar.task()], bar.runs() ? (double) bar.length() : 0, Double::sum);
            }
        }
        Set<String> busiest = busy.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(COLOURS.size())
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        busy.keySet().stream()
                .filter(busiest::contains)
                .forEach(kernel -> colours.put(kernel, COLOURS.get(colours.size())));
        hasOthers = busy.size() > colours.size();
    }

    String kernel(Bar bar) {
        return bar.task() < 0 ? "" : kernels[bar.task()];
    }

    String colour(Bar bar) {
        return bar.task() < 0 ? OTHER : colours.getOrDefault(kernel(bar), OTHER);
    }

    /** By kernel, in the order in which they first appear. */
    Map<String, String> colours() {
        return colours;
    }

    boolean hasOthers() {
        return hasOthers;
    }
}
