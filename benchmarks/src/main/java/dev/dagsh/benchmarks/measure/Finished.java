package dev.dagsh.benchmarks.measure;

import dev.dagsh.simulator.format.files.JsonReader;
import dev.dagsh.simulator.format.files.JsonValue;
import java.io.StringReader;

/**
 * A process that has ended.
 *
 * @param seconds by the clock, from its start to its exit
 * @param peakBytes resident; zero if unknown
 */
public record Finished(String command, int status, String out, String err, double seconds, long peakBytes) {
    public Finished expect(int expected) {
        Pair.require(status == expected, command + " exited with " + status + ", not " + expected + "\n" + err);
        return this;
    }

    public JsonValue json() {
        return JsonReader.read(new StringReader(out), command, JsonReader::value);
    }

    public Figure time() {
        return Figure.seconds(seconds);
    }

    public Figure peakMemory() {
        return new Figure(peakBytes == 0 ? Double.NaN : peakBytes / Machine.GIB, " GiB");
    }
}
