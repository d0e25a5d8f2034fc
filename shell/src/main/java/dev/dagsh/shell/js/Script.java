package dev.dagsh.shell.js;

import java.nio.file.Path;
import org.graalvm.polyglot.Source;
import org.jspecify.annotations.Nullable;

/**
 * The text of a program.
 *
 * @param file where its imports start from, or null for the working directory
 * @param module whether it is an ES module for certain; if not, it is one only if it needs to be
 */
record Script(String name, String text, @Nullable Path file, boolean module) {
    Source asModule() {
        return source("application/javascript+module");
    }

    Source asClassic() {
        return source("application/javascript");
    }

    Path place() {
        return file == null ? Path.of(name) : file;
    }

    /** Its name without the folder. */
    String fileName() {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    private Source source(String mimeType) {
        return Source.newBuilder("js", place().toAbsolutePath().toFile())
                .content(text)
                .name(name)
                .mimeType(mimeType)
                .buildLiteral();
    }
}
