package dev.dagsh.simulator.search.sweep;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Adds up stored results. Those with rows, as {@code --vary} gives, are added row by row. */
public final class Merge {
    private final List<Sum> sums = new ArrayList<>();
    private String firstPlace = "";
    private boolean hasRows;

    /** Takes every result in the text, and closes it. {@code name} stands for it in messages. */
    public void read(Reader text, String name) {
        JsonReader.readAll(text, name, json -> {
            String place = name + ":" + json.line();
            add(json.value(), place);
            return place;
        });
    }

    public boolean hasRows() {
        return hasRows;
    }

    /** One result, or one for each row. */
    public List<SweepResult> totals() {
        return sums.stream().map(sum -> SweepResult.sum(sum.parts)).toList();
    }

    private void add(JsonValue json, String place) {
        List<JsonValue> rows = json.get("rows", JsonValue::elements, List.of(json));
        List<SweepResult> results = rows.stream().map(SweepJson::read).toList();
        if (results.isEmpty()) {
            throw new BadInputException("the result has no rows");
        }
        if (sums.isEmpty()) {
            firstPlace = place;
            hasRows = json.has("rows");
            results.forEach(row -> sums.add(new Sum()));
        }
        if (results.size() != sums.size()) {
            throw mixed("has a row count of " + results.size() + ", but " + firstPlace + " of " + sums.size());
        }
        for (int row = 0; row < results.size(); row++) {
            sums.get(row).add(results.get(row), place);
        }
    }

    private static BadInputException mixed(String difference) {
        return new BadInputException("this result " + difference + "; only shares of one sweep add up");
    }

    private record Claim(SeedRange seeds, String place) {}

    private final class Sum {
        final List<SweepResult> parts = new ArrayList<>();
        final NavigableMap<Long, Claim> claims = new TreeMap<>();

        void add(SweepResult part, String place) {
            if (!parts.isEmpty()) {
                requireSame(part.subject(), parts.get(0).subject());
            }
            for (SeedRange seeds : part.seeds()) {
                Map.Entry<Long, Claim> before = claims.floorEntry(seeds.last());
                if (before != null && before.getValue().seeds.end() > seeds.first()) {
                    Claim earlier = before.getValue();
                    throw new BadInputException("its seeds, " + seeds + ", overlap " + earlier.seeds + " of "
                            + earlier.place + ", and would count twice; name each share once");
                }
                claims.put(seeds.first(), new Claim(seeds, place));
            }
            parts.add(part);
        }

        private void requireSame(SweepResult.Subject subject, SweepResult.Subject first) {
            if (!subject.graphHash().equals(first.graphHash())) {
                throw mixed("is of another graph than " + firstPlace);
            }
            for (Map.Entry<String, String> here : subject.settings().texts().entrySet()) {
                String there = first.settings().texts().get(here.getKey());
                if (!here.getValue().equals(there)) {
                    throw mixed("has the setting " + here.getKey() + " " + here.getValue() + ", but " + firstPlace
                            + " has " + there);
                }
            }
            if (!subject.allow().equals(first.allow())) {
                throw mixed("allows other kinds of fault than " + firstPlace);
            }
        }
    }
}
