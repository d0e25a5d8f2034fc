package dev.dagsh.shell.render;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import dev.dagsh.runtime.input.Printable;
import dev.dagsh.runtime.input.Spelling;
import dev.dagsh.simulator.format.files.JsonWriter;
import dev.dagsh.simulator.run.FaultReport;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes values as one line of JSON: null, booleans, numbers, text, enums (in kebab-case), arrays, iterables, maps,
 * records and results. It does without Jackson's databind, which would double the time to start.
 */
public final class Json {
    private static final JsonFactory FACTORY = new JsonFactory();
    private static final ClassValue<List<Method>> ACCESSORS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
            List<Method> accessors = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                // What a fault involves serves the text around it, and is no key of a result.
                if (!component.isAnnotationPresent(TextOnly.class)
                        && component.getType() != FaultReport.Involved.class) {
                    Method accessor = component.getAccessor();
                    accessor.setAccessible(true);
                    accessors.add(accessor);
                }
            }
            return accessors;
        }
    };

    private Json() {}

    public static String of(@Nullable Object value) {
        StringWriter line = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(line)) {
            write(json, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // JSON lets some control characters through. They can stand only inside strings, where an escape is as good.
        return Printable.readBack(line.toString());
    }

    /** The keys and values of a record or map, in order, as a map to which more can be added. */
    public static Map<String, @Nullable Object> fields(Object object) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        if (object instanceof Map<?, ?> map) {
            map.forEach((key, value) -> fields.put(key instanceof Enum<?> e ? Spelling.of(e) : key.toString(), value));
            return fields;
        }
        try {
            for (Method accessor : ACCESSORS.get(object.getClass())) {
                fields.put(accessor.getName(), accessor.invoke(object));
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot read " + object.getClass(), e);
        }
        return fields;
    }

    /** The same JSON with nothing in one of its arrays, which a JSON Pointer such as {@code /script/answers} names. */
    public static String emptied(String json, String array) {
        JsonPointer pointer = JsonPointer.compile(array);
        return of((JsonWriter.Value) out -> {
            try (JsonParser in = FACTORY.createParser(json)) {
                while (in.nextToken() != null) {
                    out.copyCurrentEventExact(in);
                    if (in.isExpectedStartArrayToken()
                            && in.getParsingContext().pathAsPointer().equals(pointer)) {
                        in.skipChildren();
                        out.writeEndArray();
                    }
                }
            }
        });
    }

    private static void write(JsonGenerator json, @Nullable Object given) throws IOException {
        Object value = given instanceof Result result ? result.json() : given;
        if (value == null || (value instanceof Double number && !Double.isFinite(number))) {
            json.writeNull();
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Number number) {
            json.writeNumber(number.toString());
        } else if (value instanceof CharSequence text) {
            json.writeString(text.toString());
        } else if (value instanceof Enum<?> constant) {
            json.writeString(Spelling.of(constant));
        } else if (value instanceof JsonWriter.Value own) {
            own.writeTo(json);
        } else if (value instanceof Record || value instanceof Map) {
            json.writeStartObject();
            for (Map.Entry<String, @Nullable Object> field : fields(value).entrySet()) {
                json.writeFieldName(field.getKey());
                write(json, field.getValue());
            }
            json.writeEndObject();
        } else {
            writeArray(json, value);
        }
    }

    private static void writeArray(JsonGenerator json, Object value) throws IOException {
        json.writeStartArray();
        if (value instanceof Iterable<?> items) {
            for (Object item : items) {
                write(json, item);
            }
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                write(json, Array.get(value, i));
            }
        } else {
            throw new IllegalArgumentException("no JSON form for " + value.getClass());
        }
        json.writeEndArray();
    }
}
