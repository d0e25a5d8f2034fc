package dev.dagsh.simulator.search.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.dagsh.runtime.machine.FaultKind;
import dev.dagsh.runtime.settings.Settings;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class BaselineTest {
    private static final int RUNS = 1000;
    private static final int SCENES = 30;

    @Test
    void thirtyUnchangedScenesRaiseAFalseAlarmOnFewerThanOneNightInTwenty() {
        Random random = new Random(17);
        int nights = 200;
        int alarms = 0;
        for (int night = 0; night < nights; night++) {
            boolean worse = false;
            for (int scene = 0; scene < SCENES; scene++) {
                // Rates from 2% to 89%, and a second kind of fault that many nights do not show.
                double rate = 0.02 + 0.03 * scene;
                SweepRow.Counted before = row("h", draw(random, rate), draw(random, 0.001));
                worse |= change(before, row("h", draw(random, rate), draw(random, 0.001))) == Baseline.Change.WORSE;
            }
            alarms += worse ? 1 : 0;
        }
        assertThat(alarms).isLessThan(nights / 20);
    }

    @Test
    void aRiseBeyondChanceOrANewKindIsWorse() {
        assertThat(change(row("h", 60, 0), row("h", 120, 0))).isEqualTo(Baseline.Change.WORSE);
        assertThat(change(row("h", 60, 0), row("h", 75, 0))).isEqualTo(Baseline.Change.SAME);
        assertThat(change(row("h", 60, 0), row("h", 20, 0))).isEqualTo(Baseline.Change.BETTER);
        assertThat(change(row("h", 0, 0), row("h", 0, 1))).isEqualTo(Baseline.Change.WORSE);
        assertThat(change(row("h", 60, 0), row("edited", 20, 1))).isEqualTo(Baseline.Change.WORSE);
        assertThat(change(row("h", 60, 0), row("h", 30, 30))).isEqualTo(Baseline.Change.WORSE);
    }

    @Test
    void theExactTestAgreesWithCounting() {
        // Of the 70 ways to put 4 failures among 8 runs, 17 put 3 or more among the first 4.
        assertThat(ExactTest.chanceOfSoMany(3, 4, 1, 4)).isCloseTo(17 / 70.0, within(1e-12));
        assertThat(ExactTest.chanceOfSoMany(2, 2, 0, 8)).isCloseTo(1 / 45.0, within(1e-12));
        assertThat(ExactTest.chanceOfSoMany(0, 5, 0, 5)).isEqualTo(1);
        assertThat(ExactTest.chanceOfSoMany(500_000_000, 1_000_000_000, 500_000_000, 1_000_000_000))
                .isCloseTo(0.5, within(1e-3));
    }

    private static Baseline.Change change(SweepRow.Counted before, SweepRow.Counted now) {
        return new Baseline(List.of(before)).judge(now, List.of(), SCENES).change();
    }

    private static long draw(Random random, double rate) {
        return random.doubles(RUNS).filter(value -> value < rate).count();
    }

    private static SweepRow.Counted row(String hash, long deadlocks, long livelocks) {
        Map<FaultKind, Count> faults = new EnumMap<>(
                Map.of(FaultKind.DEADLOCK, new Count(deadlocks, 0), FaultKind.LIVELOCK, new Count(livelocks, 0)));
        faults.values().removeIf(count -> count.runs() == 0);
        SweepResult.Subject subject = new SweepResult.Subject(hash, Settings.DEFAULT, Set.of());
        return new SweepRow.Counted(
                "a.dagsh",
                new SweepResult(subject, List.of(SeedRange.of(0, RUNS)), faults, Count.NONE, 0),
                null,
                Map.of());
    }
}
