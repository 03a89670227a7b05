package dev.hookbeans.project.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.internal.GitRepositories;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.internal.SymbolicLinks;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Stores whether a feature module is on in each project. The choice is in the state directory, where a repository
 * cannot change it. Reads are not cached.
 */
public final class FeatureSwitch {

    /** A JSON object with the member {@code on}. A feature may write further members itself. */
    public static final String CHOICE_FILE = "choice.json";

    /**
     * A project's root and its storage location.
     *
     * @param stateDirectory the feature's directory for this project, shared by the project's worktrees
     */
    public record Location(Path root, Path stateDirectory) {

        /** Reads a file of {@link #stateDirectory}. A missing or corrupt file is absent, and the next write replaces it. */
        public <T> Optional<T> readJson(String fileName, Class<T> type) {
            try {
                String json = TextFile.read(stateDirectory.resolve(fileName)).text();
                return json.isBlank()
                        ? Optional.empty()
                        : Optional.ofNullable(JsonMapper.shared().readValue(json, type));
            } catch (JacksonException | DocumentException _) {
                return Optional.empty();
            }
        }

        public void writeJson(String fileName, Object value) {
            OwnerOnlyFiles.write(
                    stateDirectory.resolve(fileName), JsonMapper.shared().writeValueAsString(value));
        }
    }

    private final UserEnvironment environment;
    private final String feature;

    /**
     * Creates the switch of one feature.
     *
     * @param feature the name of the feature's subdirectory of the state directory
     */
    public FeatureSwitch(UserEnvironment environment, String feature) {
        this.environment = environment;
        this.feature = feature;
    }

    public boolean isOn(Location location) {
        return location.readJson(CHOICE_FILE, JsonNode.class)
                .filter(choice -> choice.path("on").asBoolean(false))
                .isPresent();
    }

    public void setOn(Location location, boolean on) {
        location.writeJson(CHOICE_FILE, Map.of("on", on));
    }

    /**
     * Finds the project of a directory: the nearest ancestor with a stored choice, else the nearest with settings,
     * else the checkout root. The search stops at the checkout root and excludes the home directory.
     */
    public Location findLocation(Path directory) {
        List<Path> directories = new ArrayList<>();
        Path checkout = null;
        for (Path next = directory; next != null && checkout == null; next = next.getParent()) {
            if (!directories.isEmpty() && next.equals(environment.home())) {
                break;
            }
            directories.add(next);
            checkout = Files.exists(next.resolve(".git")) ? next : null;
        }
        Path searchRoot = directories.getLast();
        Path mainCheckout = checkout == null ? searchRoot : GitRepositories.mapToMainCheckout(searchRoot);
        Function<Path, Location> location =
                root -> new Location(root, resolveStateDirectory(mainCheckout.resolve(searchRoot.relativize(root))));
        List<String> markerNames = checkout == null ? List.of(".hookbeans") : List.of(".hookbeans", ".claude", ".git");
        return directories.stream()
                .map(location)
                .filter(candidate -> Files.exists(candidate.stateDirectory().resolve(CHOICE_FILE)))
                .findFirst()
                .orElseGet(() -> location.apply(directories.stream()
                        .filter(root ->
                                markerNames.stream().anyMatch(markerName -> Files.exists(root.resolve(markerName))))
                        .findFirst()
                        .orElse(directory)));
    }

    private Path resolveStateDirectory(Path root) {
        String realPath = SymbolicLinks.resolveIfExists(root).toString();
        return environment.stateDir().resolve(feature).resolve("projects").resolve(toDirectoryName(realPath));
    }

    /** Returns a unique directory name for a path or URL: its last segment followed by a hash. */
    public static String toDirectoryName(String address) {
        String lastSegment = address.replaceAll("(\\.git)?/*$", "").replaceAll(".*[/\\\\:]", "");
        String readable = lastSegment.replaceAll("[^\\w-]", "_");
        String hash =
                UUID.nameUUIDFromBytes(address.getBytes(StandardCharsets.UTF_8)).toString();
        return readable.substring(0, Math.min(40, readable.length())) + "-" + hash.substring(0, 18);
    }
}
