package dev.dagsh.shell.js;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.simulator.format.files.TextFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryStream;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.graalvm.polyglot.io.FileSystem;
import org.jspecify.annotations.Nullable;

/** The files that a realm can import: those on disk, whose text it keeps for a dump, or else those in a dump alone. */
final class Imports implements FileSystem {
    /** Deep enough for any path that climbs out of the script's folder. */
    private static final Path DUMP_FOLDER = Path.of("/dump".repeat(32));

    private static final Pattern IN_DUMP = Pattern.compile("(?:/dump){16,32}/");

    private final @Nullable FileSystem disk;
    private final Path folder;
    /** By path from the folder. */
    private final Map<String, String> texts;

    private Imports(@Nullable FileSystem disk, Path folder, Map<String, String> texts) {
        this.disk = disk;
        this.folder = folder;
        this.texts = texts;
    }

    static Imports fromDisk(Path folder) {
        Path absolute = folder.toAbsolutePath().normalize();
        return new Imports(FileSystem.newDefaultFileSystem(), absolute, new HashMap<>());
    }

    static Imports fromDump(Map<String, String> texts) {
        return new Imports(null, DUMP_FOLDER, new TreeMap<>(texts));
    }

    /** Where the main script of a dump seems to be. */
    static Path placeInDump(String main) {
        return DUMP_FOLDER.resolve(main.replaceAll("[/\\x00]", "_"));
    }

    /** The text with each path in it as short as it can be: from the working directory, or from the dump's script. */
    String withShortPaths(String text) {
        if (disk != null) {
            return text.replace(Path.of("").toAbsolutePath() + "/", "");
        }
        return IN_DUMP.matcher(text)
                .replaceAll(found -> "../"
                        .repeat(DUMP_FOLDER.getNameCount()
                                - Path.of(found.group()).getNameCount()));
    }

    Map<String, String> texts() {
        return Collections.unmodifiableMap(texts);
    }

    @Override
    public SeekableByteChannel newByteChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... unused)
            throws IOException {
        if (disk == null) {
            return new BytesChannel(stored(path).getBytes(UTF_8));
        }
        try {
            String text = TextFiles.read(path);
            texts.put(keyOf(path), text);
            return new BytesChannel(text.getBytes(UTF_8));
        } catch (BadInputException unreadable) {
            throw new IOException(unreadable.getMessage(), unreadable);
        }
    }

    private String keyOf(Path path) {
        return folder.relativize(path.toAbsolutePath().normalize()).toString();
    }

    /** An absolute path, or one through a link, is no key. The key that ends most like it stands for it. */
    private String stored(Path path) throws NoSuchFileException {
        String text = texts.get(keyOf(path));
        int best = text == null ? 0 : Integer.MAX_VALUE;
        List<String> names = List.of(path.normalize().toString().split("/", -1));
        for (Map.Entry<String, String> file : texts.entrySet()) {
            int alike = namesInCommonAtEnd(names, List.of(file.getKey().split("/", -1)));
            if (alike > best) {
                best = alike;
                text = file.getValue();
            }
        }
        if (text == null) {
            throw new NoSuchFileException(keyOf(path));
        }
        return text;
    }

    private static int namesInCommonAtEnd(List<String> a, List<String> b) {
        int count = 0;
        while (count < Math.min(a.size(), b.size())
                && a.get(a.size() - 1 - count).equals(b.get(b.size() - 1 - count))) {
            count++;
        }
        return count;
    }

    @Override
    public void checkAccess(Path path, Set<? extends AccessMode> modes, LinkOption... options) throws IOException {
        if (disk == null) {
            stored(path);
        } else {
            disk.checkAccess(path, modes, options);
        }
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) throws IOException {
        if (disk != null) {
            return disk.readAttributes(path, names, options);
        }
        long size = stored(path).getBytes(UTF_8).length;
        return Map.of("isRegularFile", true, "isDirectory", false, "isSymbolicLink", false, "size", size);
    }

    @Override
    public Path toRealPath(Path path, LinkOption... options) throws IOException {
        return disk == null ? toAbsolutePath(path).normalize() : disk.toRealPath(path, options);
    }

    @Override
    public Path toAbsolutePath(Path path) {
        return path.toAbsolutePath();
    }

    @Override
    public Path parsePath(URI uri) {
        if (!"file".equals(uri.getScheme())) {
            throw new UnsupportedOperationException("only files can be imported");
        }
        return Path.of(uri);
    }

    @Override
    public Path parsePath(String path) {
        return Path.of(path);
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path path, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        throw new AccessDeniedException(path.toString());
    }

    @Override
    public void createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
        throw new AccessDeniedException(path.toString());
    }

    @Override
    public void delete(Path path) throws IOException {
        throw new AccessDeniedException(path.toString());
    }
}
