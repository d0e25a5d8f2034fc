package dev.dagsh.simulator.format.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.Writer;

/** Writes one JSON value on one line. It is all ASCII, so users' names come back whatever they hold. */
public final class JsonWriter {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    /** Writes the value. */
    @FunctionalInterface
    public interface Value {
        void writeTo(JsonGenerator json) throws IOException;
    }

    private JsonWriter() {}

    public static void write(Writer out, Value value) throws IOException {
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            value.writeTo(json);
        }
        out.write('\n');
    }
}
