package dev.dagsh.simulator.timing.timeline;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;

/** Attributes of an SVG element, in order. */
record Look(Map<String, String> attributes) {
    static final Look PLAIN = new Look(Map.of());
    static final Look CENTRED = PLAIN.with("text-anchor", "middle");

    static Look fill(String colour) {
        return PLAIN.with("fill", colour);
    }

    Look stroke(String colour, double width) {
        return with("stroke", colour).with("stroke-width", width);
    }

    Look bold() {
        return with("font-weight", "bold");
    }

    Look with(String name, double value) {
        return with(name, number(value));
    }

    Look with(String name, String value) {
        return and(new Look(Map.of(name, value)));
    }

    Look and(Look more) {
        Map<String, String> both = new LinkedHashMap<>(attributes);
        both.putAll(more.attributes);
        return new Look(both);
    }

    /** To a tenth, which is finer than a screen shows. */
    static String number(double value) {
        return BigDecimal.valueOf(Math.round(10 * value), 1)
                .stripTrailingZeros()
                .toPlainString();
    }
}
