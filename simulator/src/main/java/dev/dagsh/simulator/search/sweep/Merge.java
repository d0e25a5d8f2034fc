package dev.dagsh.simulator.search.sweep;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    public List<SweepRow> totals() {
        return sums.stream().map(Sum::total).toList();
    }

    private void add(JsonValue json, String place) {
        List<SweepRow> results = SweepJson.readRows(json);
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
        final List<SweepRow.Counted> parts = new ArrayList<>();
        final NavigableMap<Long, Claim> claims = new TreeMap<>();

        @Nullable
        String source;

        @Nullable
        SweepRow broken;

        void add(SweepRow row, String place) {
            if (source != null && row.source() != null && !source.equals(row.source())) {
                throw mixed("has a row for " + row.source() + " where " + firstPlace + " has one for " + source);
            }
            source = source == null ? row.source() : source;
            if (row instanceof SweepRow.Counted part) {
                count(part, place);
            } else if (broken == null) {
                broken = row;
            }
        }

        /** A scene that broke in any share has no total. */
        SweepRow total() {
            if (broken != null) {
                return broken;
            }
            List<Shards> shards = parts.stream()
                    .map(SweepRow.Counted::shards)
                    .filter(Objects::nonNull)
                    .toList();
            return new SweepRow.Counted(
                    source,
                    SweepResult.sum(parts.stream().map(SweepRow.Counted::counts).toList()),
                    shards.size() == parts.size() ? Shards.sum(shards) : null,
                    parts.get(0).unknownSettings());
        }

        private void count(SweepRow.Counted part, String place) {
            if (!parts.isEmpty()) {
                requireSame(part, parts.get(0));
            }
            for (SeedRange seeds : part.counts().seeds()) {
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

        private void requireSame(SweepRow.Counted part, SweepRow.Counted first) {
            SweepResult.Subject subject = part.counts().subject();
            if (!subject.graphHash().equals(first.counts().subject().graphHash())) {
                throw mixed("is of another graph than " + firstPlace);
            }
            Map<String, String> here = part.settings();
            Map<String, String> there = first.settings();
            for (String key : Stream.concat(here.keySet().stream(), there.keySet().stream())
                    .toList()) {
                if (!Objects.equals(here.get(key), there.get(key))) {
                    throw mixed("has the setting " + key + " " + here.getOrDefault(key, "unstated") + ", but "
                            + firstPlace + " has " + there.getOrDefault(key, "no such setting"));
                }
            }
            if (!subject.allow().equals(first.counts().subject().allow())) {
                throw mixed("allows other kinds of fault than " + firstPlace);
            }
        }
    }
}
