package dev.hookbeans.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The entry of one program or subcommand in {@code programs.txt}, which describes the format and each constant. */
final class ProgramGrammar {

    /** A property of a program's argument syntax or behaviour; see {@code programs.txt}. */
    enum Trait {
        SUBCOMMANDS,
        TASKS,
        SINGLE_DASH,
        ABBREVIATIONS,
        IGNORE_CASE,
        OPTIONS_FIRST,
        BUNDLED_FIRST,
        RUNS,
        RUNS_AFTER_SEPARATOR,
        JOINS,
        SHELL,
        REMOTE,
        ASSIGNMENTS,
        SAME_SHELL,
        INTERPRETER,
        CLIENT,
        CODE_OPERANDS,
        READS,
        READS_FIRST,
        WRITES,
        WRITES_FIRST,
        DELETES,
        COPIES,
        MOVES,
        LINKS,
        RECURSIVE
    }

    /** The meaning of an option or of its value; see {@code programs.txt}. */
    enum Role {
        VALUE,
        READ,
        WRITE,
        DELETE,
        TARGET,
        CHDIR,
        PROPERTY,
        CODE,
        SCRIPT,
        SPLIT,
        REPLACE,
        PATTERN,
        PATTERN_FILE,
        OPERAND,
        RECURSIVE,
        IN_PLACE,
        NO_EFFECT,
        COMMAND,
        STDIN,
        LAST
    }

    /** Whether an option takes a value, and whether that value must be attached. */
    enum Arity {
        NONE,
        ATTACHED,
        REQUIRED
    }

    record OptionGrammar(List<String> names, Arity arity, Role role) {}

    static final ProgramGrammar UNKNOWN = new ProgramGrammar("");

    /** The unparsed entries. Each is parsed on first use, because a one-shot hook process needs only a few. */
    private static final Map<String, String> DEFINITIONS = readDefinitions();

    private static final Map<String, ProgramGrammar> PARSED = new ConcurrentHashMap<>();

    /** The number of leading operands that are neither files nor a command, such as a pattern or a host. */
    final int skippedOperands;

    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final Map<String, OptionGrammar> options = new HashMap<>();

    private ProgramGrammar(String definition) {
        int skipped = 0;
        for (String token : definition.split(" ", -1)) {
            if (token.startsWith("-") || token.startsWith("+")) {
                addOption(token);
            } else if (token.startsWith("skip=")) {
                skipped = Integer.parseInt(token.substring("skip=".length()));
            } else if (!token.isEmpty()) {
                traits.add(Trait.valueOf(toConstantName(token)));
            }
        }
        this.skippedOperands = skipped;
    }

    /** Returns the grammar of a program, or of a subcommand such as {@code git push}. */
    static ProgramGrammar find(String name) {
        String definition = DEFINITIONS.get(name);
        return definition == null || definition.startsWith(">")
                ? UNKNOWN
                : PARSED.computeIfAbsent(name, _ -> new ProgramGrammar(definition));
    }

    /** Returns what {@code name} is an alias of, or else {@code name}. */
    static String resolveAlias(String name) {
        String definition = DEFINITIONS.getOrDefault(name, "");
        return definition.startsWith(">") ? definition.substring(1).strip() : name;
    }

    static Set<String> listNames() {
        return DEFINITIONS.keySet();
    }

    boolean hasTrait(Trait trait) {
        return traits.contains(trait);
    }

    @Nullable
    OptionGrammar findOption(String name) {
        return options.get(hasTrait(Trait.IGNORE_CASE) ? name.toLowerCase(Locale.ROOT) : name);
    }

    /** Returns the only option that starts with {@code prefix}. */
    @Nullable
    OptionGrammar completeOption(String prefix) {
        List<OptionGrammar> candidates = options.entrySet().stream()
                .filter(entry ->
                        entry.getKey().regionMatches(hasTrait(Trait.IGNORE_CASE), 0, prefix, 0, prefix.length()))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
        return candidates.size() == 1 ? candidates.getFirst() : null;
    }

    private void addOption(String token) {
        int markIndex = Math.max(token.indexOf('='), Math.max(token.indexOf('?'), token.indexOf(':')));
        String role = markIndex < 0 ? "" : token.substring(markIndex + 1);
        OptionGrammar option = new OptionGrammar(
                List.of((markIndex < 0 ? token : token.substring(0, markIndex)).split("\\|", -1)),
                token.contains("=") ? Arity.REQUIRED : token.contains("?") ? Arity.ATTACHED : Arity.NONE,
                role.isEmpty() ? Role.VALUE : Role.valueOf(toConstantName(role)));
        for (String name : option.names) {
            options.put(hasTrait(Trait.IGNORE_CASE) ? name.toLowerCase(Locale.ROOT) : name, option);
        }
    }

    private static String toConstantName(String token) {
        return token.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    private static Map<String, String> readDefinitions() {
        try (InputStream stream = Objects.requireNonNull(ProgramGrammar.class.getResourceAsStream("programs.txt"))) {
            String text = new String(stream.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
            Map<String, String> definitions = new HashMap<>();
            for (String line : text.replace("\n ", " ").split("\n", -1)) {
                if (!line.isEmpty() && !line.startsWith("#")) {
                    int colonIndex = line.indexOf(':');
                    String definition = line.substring(colonIndex + 1).strip();
                    for (String name : line.substring(0, colonIndex).split(",", -1)) {
                        definitions.put(name.strip(), definition);
                    }
                }
            }
            return definitions;
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }
}
