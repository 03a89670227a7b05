package dev.hookbeans.harness.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.project.internal.FeatureSwitch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** Stores each project's {@link ProjectPreferences} and usage counts in files. Reads are not cached. */
final class ProjectPreferencesRepository {

    private static final String COUNTS_FILE = "tally.json";

    private final FeatureSwitch featureSwitch;

    ProjectPreferencesRepository(UserEnvironment environment) {
        this.featureSwitch = new FeatureSwitch(environment, "harness");
    }

    FeatureSwitch.Location findLocation(Path directory) {
        return featureSwitch.findLocation(directory);
    }

    /** Reads the preferences. A missing or corrupt file means off, and the next write replaces it. */
    ProjectPreferences readPreferences(FeatureSwitch.Location location) {
        return location.readJson(FeatureSwitch.CHOICE_FILE, ProjectPreferences.class)
                .orElse(ProjectPreferences.DEFAULTS);
    }

    void writePreferences(FeatureSwitch.Location location, ProjectPreferences preferences) {
        location.writeJson(FeatureSwitch.CHOICE_FILE, preferences);
    }

    Map<String, Long> readUsageCounts(FeatureSwitch.Location location) {
        Map<String, Long> counts = new TreeMap<>();
        location.readJson(COUNTS_FILE, JsonNode.class)
                .ifPresent(stored -> stored.forEachEntry((key, count) -> counts.put(key, count.asLong(0))));
        return counts;
    }

    synchronized void incrementUsage(FeatureSwitch.Location location, List<String> keys) {
        Map<String, Long> counts = readUsageCounts(location);
        keys.forEach(key -> counts.merge(key, 1L, Long::sum));
        location.writeJson(COUNTS_FILE, counts);
    }
}
