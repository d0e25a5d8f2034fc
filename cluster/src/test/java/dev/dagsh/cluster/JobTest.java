package dev.dagsh.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dagsh.runtime.input.BadInputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class JobTest {
    @Test
    void optionsGoToTheShardsOrToTheMerge() {
        Job job = Job.of(List.of("a.dagsh", "--count", "--shards=8", "--runs", "100"));
        assertThat(job.sweep(3, 2))
                .containsExactly("sweep", "--json", "--shard", "3/8", "--jobs", "2", "a.dagsh", "--runs", "100");
        assertThat(job.merge()).containsExactly("merge", "-", "--count");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--stop-on-fault", "--stopOnFault", "--for=1s", "--junit", "--shards", "-"})
    void whatShardsCannotAddUpToIsRefused(String option) {
        assertThatThrownBy(() -> Job.of(List.of("a.dagsh", option))).isInstanceOf(BadInputException.class);
    }
}
