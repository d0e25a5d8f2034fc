package dev.dagsh.shell.command.inspect;

import dev.dagsh.runtime.graph.Graph;
import dev.dagsh.shell.command.common.Micros;
import dev.dagsh.shell.render.Json;
import dev.dagsh.shell.render.Result;
import dev.dagsh.shell.render.Style;
import dev.dagsh.shell.render.Table;
import dev.dagsh.shell.render.Text;
import dev.dagsh.simulator.scene.GraphScene;
import dev.dagsh.simulator.timing.Prediction;
import dev.dagsh.simulator.timing.RunTimes;
import dev.dagsh.simulator.timing.TaskStory;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code analyze --task} adds: one task in the predicted run, and in the measured one if there is one. */
record TaskReport(TaskStory predicted, @Nullable TaskStory measured, Graph graph) implements Result {
    /** Null if the timed run did not end well. */
    static @Nullable TaskReport of(GraphScene scene, @Nullable RunTimes predicted, int task) {
        if (predicted == null) {
            return null;
        }
        GraphScene asMeasured = Prediction.measuredScene(scene);
        RunTimes measured = RunTimes.measured(scene);
        String name = scene.graph().tasks().get(task).name();
        return new TaskReport(
                TaskStory.of(predicted, task, scene.settings()),
                asMeasured == null || measured == null
                        ? null
                        : TaskStory.of(measured, asMeasured.graph().require(name), asMeasured.settings()),
                scene.graph());
    }

    @Override
    public Object json() {
        Map<String, @Nullable Object> fields = Json.fields(predicted);
        fields.put("measured", measured);
        return fields;
    }

    @Override
    public void text(Text out) {
        out.line(Style.STRONG, graph.label(predicted.name()));
        Table table = new Table("", "submitted", "ready", "placed", "start", "end").indented();
        stories()
                .forEach((run, of) -> table.row(
                        run,
                        Micros.of(of.submittedUs()),
                        Micros.of(of.readyUs()),
                        Micros.of(of.placedUs()),
                        Micros.of(of.startUs()),
                        Micros.of(of.endUs())));
        out.table(table);
        stories().forEach((run, of) -> {
            String producer = of.lastProducer();
            out.line().line(Style.STRONG, run);
            out.paragraph("  last producer: ", producer == null ? "none" : graph.label(producer));
            out.paragraph("  then waited:   ", of.waitedFor());
            out.paragraph(
                    "  early:         ", of.notStaged() == null ? "staged" : "not staged, because " + of.notStaged());
        });
    }

    private Map<String, TaskStory> stories() {
        Map<String, TaskStory> stories = new LinkedHashMap<>(Map.of("predicted", predicted));
        if (measured != null) {
            stories.put("measured", measured);
        }
        return stories;
    }
}
