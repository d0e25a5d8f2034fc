package dev.dagsh.simulator.format.capture;

import dev.dagsh.runtime.input.BadInputException;
import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.runtime.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The captures of a run on several chips: {@code rankN/dM/}, at times under {@code nodeK/}. M counts a rank's captures. */
public final class RankFolders {
    private static final Pattern NODE = Pattern.compile("node\\d{1,9}");
    private static final Pattern RANK = Pattern.compile("rank\\d{1,9}");
    private static final Pattern CAPTURE = Pattern.compile("d\\d{1,9}");

    private RankFolders() {}

    /** Whether a path that does not exist is {@code FOLDER/dM}, which stands for that capture of every rank. */
    public static boolean namesCapture(Path path) {
        return CAPTURE.matcher(CaptureFolder.nameOf(path)).matches()
                && Files.notExists(path)
                && Files.isDirectory(parentOf(path))
                && !ranksIn(parentOf(path)).isEmpty();
    }

    /** Those that have several ranks, as one scene; null for any other folder. */
    static @Nullable LoadedCapture read(Path path) {
        boolean chosen = namesCapture(path);
        Path folder = chosen ? parentOf(path) : path;
        List<Path> ranks = chosen ? ranksIn(folder) : ranksAtOrBelow(folder);
        if (ranks.size() < (chosen ? 1 : 2)) {
            return null;
        }
        if (ranks.size() > Setting.MOST_RANKS) {
            throw new BadInputException(
                    folder + ": holds " + ranks.size() + " ranks, past the limit of " + Setting.MOST_RANKS);
        }
        List<String> warnings = new ArrayList<>();
        List<Map<String, Path>> captures =
                ranks.stream().map(RankFolders::capturesOf).toList();
        String which = chosen ? CaptureFolder.nameOf(path) : firstInCommon(ranks, captures, warnings);
        List<LoadedCapture> loaded = new ArrayList<>();
        for (int rank = 0; rank < ranks.size(); rank++) {
            Path capture = captures.get(rank).get(which);
            if (capture == null) {
                throw new BadInputException(ranks.get(rank) + ": has no " + which + " with a deps.json");
            }
            if (numberOf(ranks.get(rank)) != rank) {
                warnings.add(ranks.get(rank) + " is rank " + rank + " here, as ranks count from 0 without a gap");
            }
            loaded.add(LoadedCapture.read(capture));
            warnings.addAll(loaded.get(rank).warnings());
        }
        Settings settings = settingsOf(loaded, ranks, warnings);
        return new LoadedCapture(
                SideBySide.of(loaded.stream().map(LoadedCapture::graph).toList()),
                settings,
                path,
                List.copyOf(warnings));
    }

    /** The ranks may lie deeper, as in {@code outputs/dfx_outputs/}, if they all have one folder. */
    private static List<Path> ranksAtOrBelow(Path folder) {
        if (CaptureFolder.of(folder).file("deps.json").isPresent()) {
            return List.of();
        }
        List<Path> own = ranksIn(folder);
        if (!own.isEmpty()) {
            return own;
        }
        List<Path> roots = CaptureFolder.search(folder).stream()
                .map(RankFolders::rootOf)
                .distinct()
                .toList();
        return roots.size() == 1 && roots.get(0).startsWith(folder) ? ranksIn(roots.get(0)) : List.of();
    }

    /** What lies above the capture's, the rank's and the node's folder. */
    private static Path rootOf(Path deps) {
        Path root = parentOf(deps);
        for (Pattern level : List.of(CAPTURE, RANK, NODE)) {
            root = level.matcher(CaptureFolder.nameOf(root)).matches() ? parentOf(root) : root;
        }
        return root;
    }

    /** By their numbers; or where each node counts its own, node by node. */
    private static List<Path> ranksIn(Path folder) {
        List<Path> ranks = Stream.concat(Stream.of(folder), subfolders(folder, NODE))
                .flatMap(node -> subfolders(node, RANK))
                .toList();
        boolean distinct = ranks.stream().map(RankFolders::numberOf).distinct().count() == ranks.size();
        return distinct
                ? ranks.stream()
                        .sorted(Comparator.comparing(RankFolders::numberOf))
                        .toList()
                : ranks;
    }

    private static Map<String, Path> capturesOf(Path rank) {
        Map<String, Path> captures = new LinkedHashMap<>();
        CaptureFolder.of(rank).file("deps.json").ifPresent(deps -> captures.put("d0", rank));
        subfolders(rank, CAPTURE)
                .filter(capture -> CaptureFolder.of(capture).file("deps.json").isPresent())
                .forEach(capture -> captures.put(CaptureFolder.nameOf(capture), capture));
        return captures;
    }

    private static String firstInCommon(List<Path> ranks, List<Map<String, Path>> captures, List<String> warnings) {
        List<String> common = new ArrayList<>(captures.get(0).keySet());
        for (int rank = 0; rank < ranks.size(); rank++) {
            common.retainAll(captures.get(rank).keySet());
            if (common.isEmpty()) {
                throw new BadInputException(ranks.get(rank)
                        + (captures.get(rank).isEmpty()
                                ? ": has no capture with a deps.json"
                                : ": has no dM that the ranks before it have too")
                        + "; name one rank's folder to load it alone");
            }
        }
        if (common.size() > 1) {
            Path root = rootOf(ranks.get(0).resolve("deps.json"));
            warnings.add("the ranks have " + common.size() + " captures each, and this is " + common.get(0)
                    + "; for another, name " + root.resolve(common.get(1)));
        }
        return common.get(0);
    }

    /** A scene has one kind of chip: that of the first rank whose files tell. */
    private static Settings settingsOf(List<LoadedCapture> loaded, List<Path> ranks, List<String> warnings) {
        Settings settings = Settings.DEFAULT.with(Setting.RANKS, Integer.toString(loaded.size()));
        for (int rank = 0; rank < loaded.size(); rank++) {
            Settings own = loaded.get(rank).settings();
            for (Setting setting : Setting.values()) {
                if (own.isSet(setting) && !settings.isSet(setting)) {
                    settings = settings.with(setting, own.text(setting));
                } else if (own.isSet(setting) && !own.text(setting).equals(settings.text(setting))) {
                    warnings.add(ranks.get(rank) + " ran with " + setting.key() + " " + own.text(setting)
                            + ", but all ranks are modelled with " + settings.text(setting));
                }
            }
        }
        return settings;
    }

    private static Stream<Path> subfolders(Path folder, Pattern name) {
        return CaptureFolder.of(folder).entries(name).stream().filter(Files::isDirectory);
    }

    private static int numberOf(Path rank) {
        return Integer.parseInt(CaptureFolder.nameOf(rank).substring("rank".length()));
    }

    private static Path parentOf(Path path) {
        return Objects.requireNonNullElse(path.getParent(), Path.of(""));
    }
}
