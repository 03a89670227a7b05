package dev.hookbeans.harness.internal.library;

import dev.hookbeans.harness.internal.text.CommentSyntax;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a library version in the common declaration forms of a Gradle build, without executing its scripts. */
final class GradleVersionResolver {

    private static final Pattern ASSIGNMENT = Pattern.compile(
            "([\\w.-]++)[\"'\\]]*+[ \\t]*+(?::[ \\t]*+String[ \\t]*+)?(?:[=,]|by extra\\()[ \\t]*+[\"']?+(\\d[\\w.+-]*+)");
    private static final Pattern CATALOG_ENTRY = Pattern.compile("(?m)^[ \\t]*+([\\w.-]++)[ \\t]*+=(.*+)");
    private static final Pattern CATALOG_VERSION =
            Pattern.compile("(?:version(?:\\.ref)?\\s*=\\s*[\"']|:)([\\w.+-]++)[\"']");
    private static final Pattern CATALOG_FILE = Pattern.compile(
            "from\\s*\\(?\\s*files\\s*\\(\\s*[\"'](?:\\$\\{?(?:rootDir|settingsDir)}?/)?([\\w ./-]+\\.toml)");
    private static final Pattern TOKEN = Pattern.compile("[\\w.+-]++");

    private final String group;
    private final Function<Path, String> fileReader;
    private final Pattern declaration;

    GradleVersionResolver(String group, Function<Path, String> fileReader) {
        this.group = group;
        this.fileReader = fileReader;
        // Matches a plugin ID or Maven coordinates. Group 1 contains the version or a variable name.
        this.declaration = Pattern.compile(
                "[\"']" + Pattern.quote(group) + "(?:[\"']\\)?[ .]*+version\\b|:[\\w.-]++:)([^\\n;]*+)");
    }

    /**
     * Searches the module's script, its ancestors' scripts, the shared build logic and the version catalog, in that
     * order.
     */
    Optional<Version> resolveVersion(Path module) {
        List<String> scripts = new ArrayList<>();
        StringBuilder definitions = new StringBuilder();
        String catalog = "";
        for (Path directory = module; directory != null; directory = directory.getParent()) {
            scripts.add(readScript(directory, "build"));
            definitions.append(
                    CommentSyntax.PROPERTIES.blankComments(fileReader.apply(directory.resolve("gradle.properties")))
                            + "\n");
            String settings = readScript(directory, "settings");
            Matcher catalogFile = CATALOG_FILE.matcher(settings);
            catalog = CommentSyntax.HASH.blankComments(fileReader.apply(directory
                    .resolve(catalogFile.find() ? catalogFile.group(1) : "gradle/libs.versions.toml")
                    .normalize()));
            if (!settings.isBlank() || !catalog.isEmpty() || Files.exists(directory.resolve(".git"))) {
                scripts.add(settings);
                scripts.add(readScript(directory.resolve("buildSrc"), "build"));
                scripts.add(readScript(directory.resolve("build-logic"), "build"));
                break;
            }
        }
        Map<String, String> variables = parseAssignments(String.join("\n", scripts) + "\n" + definitions);
        Map<String, Version> aliases = parseCatalogAliases(catalog);
        Set<Version> catalogVersions = new HashSet<>(aliases.values());
        return scripts.stream()
                .flatMap(script ->
                        findDeclaredVersion(script, variables).or(() -> findAliasedVersion(script, aliases)).stream())
                .findFirst()
                .or(() -> catalogVersions.stream().findFirst().filter(only -> catalogVersions.size() == 1));
    }

    private String readScript(Path directory, String name) {
        return CommentSyntax.SLASHES.blankComments(fileReader.apply(directory.resolve(name + ".gradle"))
                + fileReader.apply(directory.resolve(name + ".gradle.kts")));
    }

    private Optional<Version> findDeclaredVersion(String script, Map<String, String> variables) {
        return declaration
                .matcher(script)
                .results()
                .flatMap(match -> TOKEN.matcher(match.group(1)).results())
                .flatMap(token -> resolveToken(token.group(), variables).stream())
                .findFirst();
    }

    private static Optional<Version> findAliasedVersion(String script, Map<String, Version> aliases) {
        return TOKEN.matcher(script)
                .results()
                .map(token -> aliases.get(token.group().replace("libs.plugins.", "libs.")))
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** Returns the versions of the group's catalog entries, keyed by accessor, such as {@code libs.spring.boot}. */
    private Map<String, Version> parseCatalogAliases(String catalog) {
        Map<String, String> versions = parseAssignments(catalog);
        Pattern ofGroup = Pattern.compile("[\"']" + Pattern.quote(group) + "[\"':]");
        Map<String, Version> aliases = new HashMap<>();
        for (Matcher entry = CATALOG_ENTRY.matcher(catalog); entry.find(); ) {
            String alias = "libs." + entry.group(1).replaceAll("[-_]", ".");
            if (ofGroup.matcher(entry.group(2)).find()) {
                CATALOG_VERSION
                        .matcher(entry.group(2))
                        .results()
                        .reduce((_, last) -> last)
                        .filter(match -> match.group().startsWith("version")
                                || Character.isDigit(match.group(1).charAt(0)))
                        .flatMap(match -> resolveToken(match.group(1), versions))
                        .ifPresent(version -> aliases.put(alias, version));
            }
        }
        return aliases;
    }

    private static Map<String, String> parseAssignments(String text) {
        Map<String, String> values = new HashMap<>();
        ASSIGNMENT
                .matcher(text)
                .results()
                .forEach(match -> values.putIfAbsent(stripQualifier(match.group(1)), match.group(2)));
        return values;
    }

    private static Optional<Version> resolveToken(String token, Map<String, String> variables) {
        return Version.parse(variables.getOrDefault(stripQualifier(token), token));
    }

    private static String stripQualifier(String name) {
        return name.replaceFirst("^((rootProject|project|ext|extra)\\.)+", "");
    }
}
