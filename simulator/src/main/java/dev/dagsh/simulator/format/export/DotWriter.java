package dev.dagsh.simulator.format.export;

import dev.dagsh.runtime.graph.Edge;
import dev.dagsh.runtime.graph.Plan;
import dev.dagsh.runtime.graph.Shape;
import dev.dagsh.runtime.graph.Task;
import dev.dagsh.runtime.graph.TaskOption;
import dev.dagsh.runtime.input.Printable;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.runtime.tensor.Tensor;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Writes a graph for Graphviz. A task's colour shows its cores. TensorMap edges are solid, creator edges bold and
 * explicit ones dashed. A producer that is no task, such as an allocation, is a dotted ellipse.
 */
public final class DotWriter {
    private static final int LONGEST_LABEL = 200;

    private static final Set<TaskOption> DRAWN =
            Set.of(TaskOption.RANK, TaskOption.SIGNAL, TaskOption.WAIT, TaskOption.BARRIER);

    private DotWriter() {}

    /** Draws a node for each group, in bold if it holds one of the marked tasks. A link's number counts its edges. */
    public static void write(Writer out, Groups graph, Set<String> marked) throws IOException {
        begin(out);
        out.write(marked.isEmpty() ? "" : "  rankdir=LR;\n");
        for (int place = 0; place < graph.groups().size(); place++) {
            Groups.Group group = graph.groups().get(place);
            Task first = group.tasks().get(0);
            String label = group.tasks().size() == 1 && !marked.isEmpty()
                    ? escape(first.label()) + "\\n" + placement(first)
                    : escape(group.kernel()) + "\\n" + group.tasks().size()
                            + (group.tasks().size() == 1 ? " task, " : " tasks, ") + Spelling.of(first.on());
            out.write("  g" + place + " [label=\"" + label + "\", fillcolor=\"" + colour(first.on()) + "\""
                    + (marked.contains(first.name()) ? ", penwidth=3" : "") + "];\n");
        }
        for (Groups.Link link : graph.links()) {
            // An edge back to an earlier kernel, as from one layer to the next, must not turn the picture over.
            String back = link.from() > link.to() ? ", style=dashed, constraint=false" : "";
            out.write("  g" + link.from() + " -> g" + link.to() + " [label=\"" + (link.edges() == 1 ? "" : link.edges())
                    + "\"" + back + "];\n");
        }
        out.write("}\n");
    }

    public static void write(Writer out, Plan plan) throws IOException {
        begin(out);
        List<Task> tasks = plan.graph().tasks();
        for (int number = 0; number < tasks.size(); number++) {
            Task task = tasks.get(number);
            out.write("  t" + number + " [label=\"" + escape(task.label()) + "\\n" + placement(task)
                    + "\", fillcolor=\"" + colour(task.on()) + "\"];\n");
        }
        Map<String, String> outsiders = new HashMap<>();
        for (int number = 0; number < tasks.size(); number++) {
            Set<String> lines = new LinkedHashSet<>(); // A capture repeats an edge for each entry that a lookup found.
            for (Edge edge : plan.edgesInto(number)) {
                String from = "t" + edge.producer();
                if (edge.producer() < 0) {
                    from = outsiders.computeIfAbsent(edge.from(), name -> "x" + outsiders.size());
                    lines.add("  " + from + " [label=\"" + escape(edge.from()) + "\", shape=ellipse, style=dotted];\n");
                }
                lines.add("  " + from + " -> t" + number + " [" + attributes(edge) + "];\n");
            }
            out.write(String.join("", lines));
        }
        out.write("}\n");
    }

    private static void begin(Writer out) throws IOException {
        out.write("digraph dagsh {\n");
        out.write("  node [shape=box, style=\"rounded,filled\", fontname=Helvetica, fontsize=11];\n");
        out.write("  edge [fontname=Helvetica, fontsize=9];\n");
    }

    private static String placement(Task task) {
        return Shape.nameOfLanes(task.lanes())
                + (task.blocks() > 1 ? " x" + task.blocks() : "")
                + (task.syncStart() ? ", sync-start" : "")
                + (task.earlyResolve() ? ", early-resolve" : "")
                + task.kept().stream()
                        .filter(use -> DRAWN.contains(use.option()))
                        .map(use -> "\\n" + use.option().key() + " " + escape(use.text()))
                        .collect(Collectors.joining());
    }

    private static String colour(Shape shape) {
        return switch (shape) {
            case AIC -> "#cfe2f3";
            case AIV -> "#d9ead3";
            case MIX -> "#fce5cd";
            case DUMMY -> "#eeeeee";
        };
    }

    private static String attributes(Edge edge) {
        Tensor tensor = edge.tensor();
        String style = switch (edge.source()) {
            case EXPLICIT -> "dashed";
            case CREATOR -> "bold";
            case TENSORMAP -> "solid";
        };
        return "style=" + style + (tensor == null ? "" : ", label=\"" + escape(tensor.name()) + "\"");
    }

    /** Graphviz gives meaning to backslashes and to HTML entities, even in a quoted label. */
    private static String escape(String text) {
        boolean isLong = text.codePointCount(0, text.length()) > LONGEST_LABEL;
        String shown = isLong ? text.substring(0, text.offsetByCodePoints(0, LONGEST_LABEL)) + "..." : text;
        return Printable.readBack(shown)
                .replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("&", "&amp;");
    }
}
