package dev.dagsh.runtime.graph;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.machine.Lane;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which cores of a chip a task's blocks take. */
public enum Shape {
    /** One matrix core. */
    AIC(0b001),
    /** One vector core. */
    AIV(0b010),
    /** Several cores of one cluster. */
    MIX(0b111),
    /** None: the task only orders others. */
    DUMMY(0);

    private final int lanes;

    Shape(int lanes) {
        this.lanes = lanes;
    }

    /** The cores of a block, unless it names others: bit 0 is the AIC, bits 1 and 2 the two AIVs. */
    public int lanes() {
        return lanes;
    }

    /** The shape of a block that takes these cores. */
    public static Shape ofLanes(int lanes) {
        return switch (lanes) {
            case 0 -> DUMMY;
            case 0b001 -> AIC;
            case 0b010, 0b100 -> AIV;
            default -> MIX;
        };
    }

    /** What {@code --on} takes. */
    static List<String> coreNames() {
        return List.of("aic", "aiv", "mix", "dummy", "aic+aiv0", "aic+aiv1", "aiv0+aiv1");
    }

    /** Reads a shape, or some cores of a cluster with + between them. A lone AIV is either. */
    public static int lanesNamed(String text) {
        for (Shape shape : values()) {
            if (shape.name().equalsIgnoreCase(text.strip())) {
                return shape.lanes;
            }
        }
        int lanes = 0;
        for (String core : text.split("\\+", -1)) {
            int lane = Spelling.all(Lane.values()).indexOf(core.strip().toLowerCase(Locale.ROOT));
            if (lane < 0 || (lanes >>> lane & 1) != 0) {
                String hint = Spelling.suggest(text, coreNames());
                throw new BadInputException("unknown --on value '" + text + "'"
                        + (hint.isEmpty() ? "; use one of " + String.join(", ", coreNames()) : hint));
            }
            lanes |= 1 << lane;
        }
        return ofLanes(lanes) == AIV ? AIV.lanes : lanes;
    }

    /** The form that {@link #lanesNamed} reads. */
    public static String nameOfLanes(int lanes) {
        return Integer.bitCount(lanes) != 2
                ? Spelling.of(ofLanes(lanes))
                : Stream.of(Lane.values())
                        .filter(lane -> (lanes >>> lane.ordinal() & 1) != 0)
                        .map(Spelling::of)
                        .collect(Collectors.joining("+"));
    }
}
