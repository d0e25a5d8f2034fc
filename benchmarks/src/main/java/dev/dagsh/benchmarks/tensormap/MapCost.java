package dev.dagsh.benchmarks.tensormap;

import dev.dagsh.benchmarks.measure.Bench;
import dev.dagsh.benchmarks.measure.Figure;
import dev.dagsh.benchmarks.measure.Jmh;
import dev.dagsh.benchmarks.measure.Pair;
import dev.dagsh.benchmarks.measure.Report;
import dev.dagsh.benchmarks.tensormap.MapWork.Cut;
import dev.dagsh.runtime.input.Spelling;
import java.util.List;
import java.util.Map;

/** An insert and a lookup: of slices beside a scan, and of whole tensors beside a hash map. */
public final class MapCost implements Pair {
    @Override
    public String name() {
        return "tensormap";
    }

    @Override
    public String title() {
        return "an insert and a lookup, among 4,096 entries";
    }

    @Override
    public void run(Bench bench, Report report) {
        report.table("Views", "TensorMap", "Beside", "Ratio");
        for (Cut cut : List.of(Cut.ROWS, Cut.TILES)) {
            Figure ours = time(bench, "tensorMap", cut);
            Figure scan = time(bench, "scan", cut);
            Pair.require(work(cut).tensorMap() == work(cut).scan(), "the TensorMap and the scan disagree");
            report.row(
                    new Figure(scan.value() / ours.value(), "x faster").atLeast(100),
                    Spelling.of(cut) + " of one buffer",
                    ours,
                    "a scan, " + scan);
        }
        Figure ours = time(bench, "tensorMap", Cut.WHOLE);
        Figure hashed = time(bench, "hashMap", Cut.WHOLE);
        Pair.require(
                work(Cut.WHOLE).tensorMap() == work(Cut.WHOLE).hashMap(), "the TensorMap and the HashMap disagree");
        report.row(
                new Figure(ours.value() / hashed.value(), "x the time").atMost(2),
                "whole tensors",
                ours,
                "HashMap, " + hashed);
    }

    private static MapWork work(Cut cut) {
        MapWork work = new MapWork();
        work.cut = cut;
        work.cutViews();
        return work;
    }

    private static Figure time(Bench bench, String method, Cut cut) {
        Jmh.Score score = Jmh.measure(bench, MapWork.class, method, 4, Map.of("cut", cut));
        return new Figure(1e9 / score.perSecond() / MapWork.ENTRIES, " ns");
    }
}
