package dev.dagsh.runtime.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.dagsh.runtime.input.BadInputException;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewTest {
    private static final Tensor K = new Tensor("K", new long[] {8, 16}, DType.F32, false);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            K               | K               | 0   | 8x16 | 16x1
            K[3]            | K[3]            | 48  | 16   | 1
            K[ 0 : 4 ,: ]   | K[0:4, :]       | 0   | 4x16 | 16x1
            K[::3, 4:]      | K[::3, 4:]      | 4   | 3x12 | 48x1
            K.T[0:4]        | K.T[0:4]        | 0   | 4x8  | 1x16
            K[-1, -4:]      | K[-1, -4:]      | 124 | 4    | 1
            K[..., 2]       | K[..., 2]       | 2   | 8    | 16
            K[8:, ::3]      | K[8:, ::3]      | 128 | 0x6  | 16x3
            K[2, 3]         | K[2, 3]         | 35  | 1    | 1
            K[2:6].T[1]     | K[2:6].T[1]     | 33  | 4    | 16
            """)
    void slicesMeanWhatTheyDoInNumPy(String text, String shown, long offset, String shape, String strides) {
        View view = View.parse(text, name -> K);
        assertThat(view).hasToString(shown);
        assertThat(view.offset()).isEqualTo(offset);
        assertThat(view.shape()).isEqualTo(Dimensions.parse(shape));
        assertThat(view.strides()).isEqualTo(Dimensions.parse(strides));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            K[0:9]                  | 0:9 is out of range: axis 0 has size 8
            K[:, -17]               | -17 is out of range: axis 1 has size 16
            K[5:4]                  | 5:4 ends before it starts
            K[8]                    | 8 is out of range: axis 0 has size 8
            K[::-1]                 | the step of ::-1 must be at least 1
            K[1, 2, 3]              | 3 indices for 2 dimensions
            K[0:4                   | the [ is never closed
            K[a]                    | 'a' is not a whole number
            K[]                     | neither an index nor
            K[shape=2x2, strides=1] | differ in length
            K[shape=2, strides=0]   | strides must be positive
            """)
    void aBadSliceIsRefusedWithItsCause(String text, String cause) {
        assertThatThrownBy(() -> View.parse(text, name -> K))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(text + ": ")
                .hasMessageContaining(cause);
    }

    @Property(tries = 300, seed = "3")
    void aViewReadsBackFromItsText(@ForAll long seed) {
        RandomViews views = new RandomViews(new Random(seed));
        View view = views.next();
        assertThat(View.parse(view.toString(), name -> views.tensor())).isEqualTo(view);
    }

    @Property(tries = 1000, seed = "4")
    void damagedTextGivesAViewOrARefusal(@ForAll long seed) {
        Random random = new Random(seed);
        RandomViews views = new RandomViews(random);
        String[] junk = {"", "[", "]", ":", ",", "-", "=", "...", ".T", "9223372036854775807", "x", " "};
        StringBuilder text = new StringBuilder(views.next().toString());
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(2), junk[random.nextInt(junk.length)]);
        Throwable thrown = catchThrowable(() -> View.parse(text.toString(), name -> views.tensor()));
        assertThat(thrown == null || thrown instanceof BadInputException)
                .as("%s gave %s", text, thrown)
                .isTrue();
    }
}
