package dev.dagsh.simulator.format.files;

import dev.dagsh.runtime.input.BadInputException;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Writes a UTF-8 file whole or not at all. The text goes to a new file beside it, which takes its place only when
 * complete, so a full disk or a failure half-way spares the old one. A link is followed and stays a link. What
 * cannot be replaced, such as {@code /dev/stdout} or a pipe, is written to directly.
 */
public final class WholeFile {
    private static final int MAX_LINKS = 40;

    /** Writes a file's text. It must not close the writer. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Writer out) throws IOException;

        /** The text, for one who shows it instead. */
        default String text() {
            StringWriter text = new StringWriter();
            try {
                writeTo(text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return text.toString();
        }
    }

    private WholeFile() {}

    public static void write(Path file, String text) {
        write(file, out -> out.write(text));
    }

    /** A failure to write is a {@link BadInputException} that names the file. */
    public static void write(Path file, Content content) {
        try {
            Path target = followLinks(file.toAbsolutePath());
            if (target.equals(Path.of("/dev/stdout"))) {
                writeAndFlush(new FileOutputStream(FileDescriptor.out), content);
            } else if (target.equals(Path.of("/dev/stderr"))) {
                writeAndFlush(new FileOutputStream(FileDescriptor.err), content);
            } else if (Files.isDirectory(target)) {
                throw new FileSystemException(null, null, "it is a folder");
            } else if (isDescriptor(target) || (Files.exists(target) && !Files.isRegularFile(target))) {
                try (OutputStream out = Files.newOutputStream(target, StandardOpenOption.APPEND)) {
                    writeAndFlush(out, content);
                }
            } else {
                replace(target, content);
            }
        } catch (IOException e) {
            throw unwritable(file, e);
        } catch (UncheckedIOException e) {
            throw unwritable(file, e.getCause() == null ? new IOException(e) : e.getCause());
        }
    }

    /** Refuses, before long work, a file that plainly could not be written after it. */
    public static void requireWritable(Path file) {
        Path folder = realPath(file).resolveSibling("");
        if (Files.isDirectory(file)) {
            throw unwritable(file, new FileSystemException(null, null, "it is a folder"));
        } else if (!Files.isDirectory(folder)) {
            throw unwritable(file, new NoSuchFileException(folder.toString()));
        } else if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw unwritable(file, new AccessDeniedException(file.toString()));
        }
    }

    /** Makes the folder if it is not there, and refuses one that takes no files. */
    public static void requireWritableFolder(Path folder) {
        try {
            if (!Files.isWritable(Files.isDirectory(folder) ? folder : Files.createDirectories(folder))) {
                throw new AccessDeniedException(folder.toString());
            }
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
    }

    /** Whether writing one would lose the other, by whatever links or spelling. Devices and pipes lose nothing. */
    public static boolean isSame(Path one, Path other) {
        try {
            return Files.exists(one)
                    ? Files.isRegularFile(one) && Files.isSameFile(one, other)
                    : realPath(one).equals(realPath(other));
        } catch (IOException missing) {
            return false;
        }
    }

    /** Where a file is, or would be once written, with all links followed as far as they lead. */
    public static Path realPath(Path file) {
        try {
            Path target = followLinks(file.toAbsolutePath());
            return target.resolveSibling("").toRealPath().resolve(String.valueOf(target.getFileName()));
        } catch (IOException unreachable) {
            return file.toAbsolutePath().normalize();
        }
    }

    private static void replace(Path target, Content content) throws IOException {
        boolean exists = Files.exists(target);
        if (exists && !Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path draft = Files.createFile(target.resolveSibling(".dagsh-" + unique + ".tmp"));
        try {
            PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (exists && old != null) {
                Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
            }
            try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
                writeAndFlush(out, content);
                out.getFD().sync();
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void writeAndFlush(OutputStream stream, Content content) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8), 1 << 16);
        content.writeTo(out);
        out.flush();
    }

    private static Path followLinks(Path path) throws IOException {
        Path target = path;
        for (int links = 0; !isDescriptor(target) && Files.isSymbolicLink(target); links++) {
            if (links == MAX_LINKS) {
                throw new FileSystemException(null, null, "its links go round in a loop");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    /** Whether the path names an open descriptor. The file behind one is somebody's stream, and must stay. */
    private static boolean isDescriptor(Path path) {
        return path.startsWith("/dev/stdout")
                || path.startsWith("/dev/stderr")
                || path.startsWith("/dev/fd")
                || path.startsWith("/proc/self/fd");
    }

    private static BadInputException unwritable(Path file, IOException e) {
        return new BadInputException(file + ": cannot write it: " + TextFiles.reason(e), e);
    }
}
