package dev.dagsh.shell.repl;

import dev.dagsh.runtime.settings.Setting;
import dev.dagsh.shell.definition.Definition;
import dev.dagsh.shell.definition.Parameter;
import dev.dagsh.shell.definition.Usage.Sources;
import dev.dagsh.shell.definition.Vocabulary;
import dev.dagsh.shell.session.Session;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jline.reader.Candidate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Works out from a command's definition what its next word can be. */
final class CommandCompletion {
    private final Session session;
    private final WorkspaceNames workspace;
    private final Map<String, String> firstWords = new HashMap<>(Repl.OWN_WORDS);

    CommandCompletion(Session session) {
        this.session = session;
        this.workspace = new WorkspaceNames(session);
        for (Definition command : session.commands().all()) {
            String[] words = command.name().split(" ", 2);
            if (words.length == 1) {
                firstWords.put(words[0], command.summary());
            } else {
                firstWords.merge(words[0], words[1], (members, next) -> members + ", " + next);
            }
        }
    }

    /** Each word that can start a line, with what it does. */
    Map<String, String> firstWords() {
        return firstWords;
    }

    /** The last of the words is the one being typed. */
    List<Candidate> candidates(List<String> words) {
        List<String> before = words.subList(0, words.size() - 1);
        Offers offers = new Offers(words.get(words.size() - 1));
        Definition command = before.isEmpty() ? null : session.commands().lookup(before);
        if (!before.isEmpty() && before.get(before.size() - 1).equals(">")) {
            files(offers);
        } else if (command == null) {
            commands(before, offers);
        } else {
            arguments(command, before.subList(command.name().contains(" ") ? 2 : 1, before.size()), offers);
        }
        return offers.candidates();
    }

    private void commands(List<String> before, Offers offers) {
        if (before.isEmpty()) {
            firstWords.forEach(offers::add);
        } else if (before.size() == 1) {
            for (Definition member : session.commands().group(before.get(0))) {
                offers.add(member.name().replaceFirst(".* ", ""), member.summary());
            }
        }
    }

    private void arguments(Definition command, List<String> given, Offers offers) {
        CommandSpec spec = command.spec();
        List<String> operands = new ArrayList<>();
        OptionSpec awaitsValue = null;
        for (String word : given) {
            if (awaitsValue == null && !word.startsWith("--")) {
                operands.add(word);
            }
            awaitsValue = awaitsValue == null ? optionWithValue(spec, word) : null;
        }
        String typed = offers.typed();
        int equals = typed.indexOf('=');
        OptionSpec attached = equals < 0 ? null : optionWithValue(spec, typed.substring(0, equals));
        if (awaitsValue != null) {
            values(Vocabulary.of(awaitsValue), operands, offers);
        } else if (attached != null) {
            values(Vocabulary.of(attached), operands, offers.after(equals + 1));
        } else if (typed.startsWith("-") || !operand(command, operands, offers)) {
            spec.options().forEach(option -> offers.add(option.longestName(), String.join(" ", option.description())));
        }
    }

    /** Offers the next operand, and tells whether there can be one. */
    private boolean operand(Definition command, List<String> given, Offers offers) {
        Sources sources = command.usage().sources();
        List<Parameter> own = command.signature().operands();
        boolean hasSource = sources != Sources.NONE
                && !given.isEmpty()
                && (own.isEmpty() || given.get(0).matches(".*[./].*"));
        List<String> operands = given.subList(hasSource ? 1 : 0, given.size());
        boolean sourceFits = sources == Sources.MANY || (sources == Sources.ONE && given.isEmpty());
        if (sourceFits && (own.isEmpty() || offers.typed().matches(".*[./].*"))) {
            files(offers);
            return true;
        }
        int index = Math.min(operands.size(), own.size() - 1);
        if (index < 0 || (index < operands.size() && !own.get(index).repeats())) {
            return false;
        }
        Optional<Setting> named =
                index == 1 && own.get(0).type() == Setting.class ? setting(operands.get(0)) : Optional.empty();
        values(
                named.map(Vocabulary::of)
                        .orElseGet(() -> Vocabulary.of(own.get(index).spec())),
                operands,
                offers);
        return true;
    }

    private void values(Vocabulary vocabulary, List<String> operands, Offers whole) {
        Offers offers = vocabulary.list() ? lastInList(whole) : whole;
        vocabulary.words().forEach(offers::add);
        for (Vocabulary.Names names : vocabulary.names()) {
            switch (names) {
                case FILES -> files(offers);
                case COMMANDS -> commands(operands, offers);
                case VARIATIONS -> variations(offers);
                case TASKS -> workspace.tasks(offers);
                case KERNELS -> workspace.kernels(offers);
                case TENSORS -> workspace.tensors(offers);
                case ACTORS -> workspace.actors(offers);
                case STEPS -> workspace.steps(offers);
                case CELLS -> workspace.cells(offers);
            }
        }
    }

    private static void variations(Offers offers) {
        int equals = offers.typed().indexOf('=');
        if (equals < 0) {
            Arrays.stream(Setting.values()).forEach(setting -> offers.addOpen(setting.key() + "="));
        } else {
            Offers value = lastInList(offers.after(equals + 1));
            setting(offers.typed().substring(0, equals))
                    .ifPresent(setting -> setting.choices().forEach(value::addOpen));
        }
    }

    private static void files(Offers offers) {
        String folder = offers.typed().substring(0, offers.typed().lastIndexOf('/') + 1);
        Offers names = offers.after(folder.length());
        File[] files = Parameter.path(folder + ".", Path.of("")).toFile().listFiles();
        for (File file : files == null ? new File[0] : files) {
            if (file.isHidden() && !names.typed().startsWith(".")) {
                continue;
            }
            if (file.isDirectory()) {
                names.addOpen(file.getName() + "/");
            } else {
                names.add(file.getName());
            }
        }
    }

    private static Offers lastInList(Offers offers) {
        return offers.after(offers.typed().lastIndexOf(',') + 1);
    }

    private static Optional<Setting> setting(String name) {
        return Arrays.stream(Setting.values())
                .filter(setting -> setting.key().equalsIgnoreCase(name))
                .findFirst();
    }

    private static @Nullable OptionSpec optionWithValue(CommandSpec spec, String word) {
        OptionSpec option = spec.optionsMap().get(word.toLowerCase(Locale.ROOT));
        return option != null && Vocabulary.takesValue(option) ? option : null;
    }
}
