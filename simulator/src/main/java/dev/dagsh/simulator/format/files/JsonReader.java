package dev.dagsh.simulator.format.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.dagsh.runtime.input.BadInputException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Streams through a JSON file. The reader stands at one value: walk a large one with {@link #forEachField} or {@link
 * #forEachElement}, and take a small one whole with {@link #value}. A value that nobody takes is skipped. Any {@link
 * BadInputException} thrown meanwhile comes out led by the file, the line and the path to the value.
 */
public final class JsonReader {
    public static final int MAX_DEPTH = 64;

    private static final int FEW_KEYS = 32;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final JsonParser parser;
    private final String name;
    private int line = 1;
    private boolean refusalHasPlace;

    private JsonReader(JsonParser parser, String name) {
        this.parser = parser;
        this.name = name;
    }

    /** Reads a file that holds one value. */
    public static <T> T read(Path file, Function<JsonReader, T> reading) {
        return read(TextFiles.open(file), file.toString(), reading);
    }

    /** Reads a text that holds one value, and closes it. {@code name} stands for it in messages. */
    public static <T> T read(Reader text, String name, Function<JsonReader, T> reading) {
        List<T> values = parse(text, name, reading, false);
        return values.get(0);
    }

    /** Reads a text that holds one value or more, such as one a line, and closes it. */
    public static <T> List<T> readAll(Reader text, String name, Function<JsonReader, T> reading) {
        return parse(text, name, reading, true);
    }

    private static <T> List<T> parse(Reader text, String name, Function<JsonReader, T> reading, boolean many) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            return new JsonReader(parser, name).topLevel(reading, many);
        } catch (IOException e) {
            throw TextFiles.unreadable(name, e);
        }
    }

    private <T> List<T> topLevel(Function<JsonReader, T> reading, boolean many) {
        List<T> values = new ArrayList<>();
        try {
            while (advance() != null) {
                if (!many && !values.isEmpty()) {
                    throw new BadInputException("more follows the end of the JSON value; a file holds only one");
                }
                values.add(reading.apply(this));
                skipIfUntaken();
            }
            if (values.isEmpty()) {
                throw new BadInputException("the file is empty, where JSON was expected");
            }
            return values;
        } catch (BadInputException e) {
            throw refusalHasPlace ? e : e.at(name + ":" + line + path());
        }
    }

    /** The line where the current value starts. */
    public int line() {
        return line;
    }

    public boolean atArray() {
        return parser.currentToken() == JsonToken.START_ARRAY;
    }

    /** Walks an object. The action gets each key, with the reader at its value. A null counts as absent. */
    public void forEachField(Consumer<String> action) {
        require(JsonToken.START_OBJECT, "an object");
        Set<String> keys = new HashSet<>();
        while (advance() == JsonToken.FIELD_NAME) {
            String key = parser.getParsingContext().getCurrentName();
            if (!keys.add(key)) {
                throw repeated(key);
            }
            if (advance() != JsonToken.VALUE_NULL) {
                action.accept(key);
                skipIfUntaken();
            }
        }
    }

    /** Walks an array, with the reader at each element in turn. */
    public void forEachElement(Runnable action) {
        require(JsonToken.START_ARRAY, "an array");
        while (advance() != JsonToken.END_ARRAY) {
            action.run();
            skipIfUntaken();
        }
    }

    /** Takes the current value whole. */
    public JsonValue value() {
        int start = line;
        JsonValue value = take();
        line = start;
        return value;
    }

    private JsonValue take() {
        JsonToken token = parser.currentToken();
        String key = keyOfValue();
        if (token == JsonToken.START_OBJECT || token == JsonToken.START_ARRAY) {
            List<JsonValue> members = new ArrayList<>();
            for (JsonToken next = next(); next != null && !next.isStructEnd(); next = next()) {
                if (next != JsonToken.FIELD_NAME) {
                    members.add(take());
                }
            }
            if (token == JsonToken.START_OBJECT) {
                requireDistinctKeys(members);
            }
            return new JsonValue(key, token, "", members);
        }
        try {
            return new JsonValue(key, token, parser.getText(), List.of());
        } catch (IOException | BadInputException e) {
            throw malformed(e);
        }
    }

    /** The parser could check this itself, but it would make a hash set for each of millions of small objects. */
    private static void requireDistinctKeys(List<JsonValue> fields) {
        Set<String> keys = fields.size() > FEW_KEYS ? new HashSet<>() : null;
        for (int i = 0; i < fields.size(); i++) {
            String key = fields.get(i).key();
            if (keys != null ? !keys.add(key) : isAmong(key, fields, i)) {
                throw repeated(key);
            }
        }
    }

    private static boolean isAmong(String key, List<JsonValue> fields, int count) {
        for (int i = 0; i < count; i++) {
            if (fields.get(i).key().equals(key)) {
                return true;
            }
        }
        return false;
    }

    private static BadInputException repeated(String key) {
        return new BadInputException("the key \"" + key + "\" appears twice");
    }

    /** The key of the current value, or of the array that it is in. */
    private String keyOfValue() {
        JsonStreamContext context = parser.getParsingContext();
        while (context != null && context.getCurrentName() == null) {
            context = context.getParent();
        }
        return context == null ? "" : context.getCurrentName();
    }

    private void require(JsonToken start, String what) {
        if (parser.currentToken() != start) {
            throw new BadInputException("expected " + what + ", not " + JsonValue.describe(parser.currentToken()));
        }
    }

    private void skipIfUntaken() {
        try {
            parser.skipChildren();
        } catch (IOException | BadInputException e) {
            throw malformed(e);
        }
    }

    private @Nullable JsonToken advance() {
        JsonToken token = next();
        line = parser.currentTokenLocation().getLineNr();
        return token;
    }

    private @Nullable JsonToken next() {
        try {
            return parser.nextToken();
        } catch (IOException | BadInputException e) {
            throw malformed(e);
        }
    }

    private BadInputException malformed(Exception e) {
        refusalHasPlace = true;
        if (e instanceof BadInputException undecodable) {
            return undecodable;
        }
        String said = e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.toString();
        String cause;
        if (e instanceof JsonEOFException || said.contains("end-of-input")) {
            cause = "the file ends in the middle of its JSON; it may have been cut off";
        } else if (e instanceof StreamConstraintsException && said.contains("nesting")) {
            cause = "the JSON is nested past the limit of " + MAX_DEPTH + " levels";
        } else {
            // What follows these words is advice to programmers about the parser's options.
            cause = "not valid JSON at column " + parser.currentLocation().getColumnNr() + ": "
                    + said.split(": enable|\\(not recognized|\\(for |, from `|\\R", 2)[0].strip();
        }
        return new BadInputException(name + ":" + parser.currentLocation().getLineNr() + ": " + cause, e);
    }

    /** Where the reader is, such as {@code : tasks[3]}; empty at the top. */
    private String path() {
        StringBuilder path = new StringBuilder();
        for (JsonStreamContext at = parser.getParsingContext(); at != null; at = at.getParent()) {
            if (at.inArray() && at.hasCurrentIndex()) {
                path.insert(0, "[" + at.getCurrentIndex() + "]");
            } else if (at.inObject() && at.hasCurrentName()) {
                path.insert(0, "." + at.getCurrentName());
            }
        }
        return path.isEmpty() ? "" : ": " + path.substring(path.charAt(0) == '.' ? 1 : 0);
    }
}
