package dev.dagsh.runtime.graph;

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

    /** The cores of a block, unless a capture names others: bit 0 is the AIC, bits 1 and 2 the two AIVs. */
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
}
