package dev.dagsh.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Random kernels whose loads and writes often meet, in every form of pointer. Every one is in the language. */
public final class KernelGenerator {
    private static final String FUNCS = """
            @qd.func
            def twice(value):
                return value * 2.0
            @qd.func
            def bump(cell: qd.template(), by):
                cell = cell + by
            """;

    private final SplittableRandom random;
    private final StringBuilder body = new StringBuilder();
    /** Each kernel keeps to a few arrays, or its pointers would seldom meet. */
    private final List<String> arrays = new ArrayList<>();

    private int locals;

    private KernelGenerator(long seed) {
        random = new SplittableRandom(seed);
        for (int i = random.nextInt(1, 4); i > 0; i--) {
            arrays.add(pick("a", "b", "v", "v", "m", "c", "f", "g", "u", "self.q"));
        }
    }

    public static String file(long seed) {
        KernelGenerator generator = new KernelGenerator(seed);
        generator.line(0, "I = qd.Vector([0, 1])");
        generator.line(0, "acc = qd.Vector([0.0, 0.0])");
        generator.topLevel(0, new ArrayList<>());
        return Kernels.file(generator.body.toString(), FUNCS);
    }

    private void topLevel(int depth, List<String> visible) {
        define(depth, visible);
        for (int i = random.nextInt(1, 4); i > 0; i--) {
            switch (random.nextInt(10)) {
                case 0, 1 -> define(depth, visible);
                case 2, 3 -> line(depth, write(visible, false));
                case 4 -> {
                    if (depth < 2) {
                        line(depth, "while qd.graph.do_while(flag):");
                        topLevel(depth + 1, new ArrayList<>(visible));
                    }
                }
                default -> container(depth, visible);
            }
        }
        line(depth, "for i in range(2):");
        line(depth + 1, "out[i] += " + pick(visible));
    }

    private void define(int depth, List<String> visible) {
        String value = random.nextInt(4) > 0 ? load(false) : expression(visible, false);
        String name = visible.isEmpty() || random.nextInt(4) > 0 ? "t" + locals++ : pick(visible);
        line(depth, name + " = " + value);
        visible.add(name);
    }

    private void container(int depth, List<String> visible) {
        boolean loop = random.nextInt(4) > 0;
        line(
                depth,
                loop ? pick("for i in range(3):", "for i in qd.static(range(2)):") : "if " + load(false) + " < 0.5:");
        for (int i = random.nextInt(1, 3); i > 0; i--) {
            line(depth + 1, write(visible, loop));
        }
    }

    private String write(List<String> visible, boolean inLoop) {
        String value = expression(visible, inLoop);
        return switch (random.nextInt(24)) {
            case 0 -> "print(" + value + ")";
            case 1 -> pick(visible) + pick(" = ", " += ") + value;
            case 2 -> "acc[" + component(2, inLoop) + "] += " + value;
            case 3 -> "bump(" + scalar(inLoop) + ", " + value + ")";
            case 4 -> "qd.atomic_max(" + scalar(inLoop) + ", " + value + ")";
            case 5, 6, 7, 8 -> element(pick(arrays), inLoop) + " = " + value;
            default -> scalar(inLoop) + pick(" = ", " += ", " *= ") + value;
        };
    }

    private String expression(List<String> visible, boolean inLoop) {
        return switch (random.nextInt(12)) {
            case 0 -> "qd.random()";
            case 1 -> "twice(" + load(inLoop) + ")";
            case 2, 3, 4 -> load(inLoop) + " + 1.5";
            default -> (visible.isEmpty() ? "x" : pick(visible)) + " * 0.5 + 2.0";
        };
    }

    private String load(boolean inLoop) {
        return random.nextBoolean() ? scalar(inLoop) : element(pick(arrays), inLoop) + ".sum()";
    }

    private String scalar(boolean inLoop) {
        String array = pick(arrays);
        return element(array, inLoop)
                + switch (array) {
                    case "v", "f" -> random.nextInt(4) == 0 ? pick(".x", ".y") : "[" + component(3, inLoop) + "]";
                    case "m" -> "[" + component(2, inLoop) + pick(", ", "][") + component(2, inLoop) + "]";
                    default -> "";
                };
    }

    private String element(String array, boolean inLoop) {
        String bit = pick("0", "1");
        return array + "["
                + switch (array) {
                    case "b" -> random.nextInt(5) == 0 ? "I" : index(inLoop) + ", " + index(inLoop);
                    case "c" -> pick("-2", "0", "7", "9", "n + 8", "n + 9");
                    case "u" -> pick("I, " + bit, bit + ", I", "0, " + bit + ", " + pick("0", "1"));
                    default -> index(inLoop);
                }
                + "]";
    }

    private String index(boolean inLoop) {
        return inLoop && random.nextInt(3) == 0
                ? "i"
                : pick("0", "0", "1", "1", "2", "n", "n + 1", "n - 1", "1 + n", "p", "n % 2", "x", "x + 1", "x - 1");
    }

    private String component(int count, boolean inLoop) {
        return random.nextInt(5) > 0 ? Integer.toString(random.nextInt(count)) : (inLoop ? "i % " : "n % ") + count;
    }

    private void line(int depth, String code) {
        body.append("    ".repeat(depth)).append(code).append('\n');
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
