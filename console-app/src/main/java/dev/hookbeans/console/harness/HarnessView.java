package dev.hookbeans.console.harness;

import dev.hookbeans.harness.internal.HarnessProject;
import dev.hookbeans.harness.internal.UsageCounter;
import dev.hookbeans.harness.internal.library.Library;
import dev.hookbeans.harness.internal.library.Version;
import dev.hookbeans.harness.internal.pack.Pack;
import dev.hookbeans.harness.internal.pack.PackPattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The rows of the Harness page. */
public final class HarnessView {

    /** One row of the pack table. {@code library} and {@code source} are empty for a pack that has none. */
    public record PackRow(Pack pack, String library, boolean inUse, String source) {}

    /**
     * A pattern with its match count and the reason why it is inactive in this project, which is empty if it is active.
     */
    public record PatternRow(PackPattern pattern, long hits, String inactiveReason) {}

    /** One row of the skill table: how often the skill was read, advised and required by a denial. */
    public record SkillRow(String name, long reads, long advised, long denied) {}

    private final HarnessProject project;
    private final Map<String, Long> usageCounts;

    HarnessView(HarnessProject project) {
        this.project = project;
        this.usageCounts = project.readUsageCounts();
    }

    public List<PackRow> listPacks() {
        List<Pack> inUse = project.getActivePacks();
        return project.getPacks().stream()
                .map(pack -> new PackRow(
                        pack,
                        formatLibrary(pack),
                        inUse.contains(pack),
                        inUse.contains(pack) ? formatSourceStatus(pack) : ""))
                .toList();
    }

    /** Returns the patterns, most frequently matched first. */
    public List<PatternRow> listPatterns() {
        List<PatternRow> rows = new ArrayList<>();
        for (Pack pack : project.getPacks()) {
            Optional<Version> version = project.findLibraryVersion(pack);
            for (PackPattern pattern : pack.patterns()) {
                String inactiveReason = Version.meetsMinimum(version, pattern.since()) ? "" : "from " + pattern.since();
                rows.add(new PatternRow(
                        pattern,
                        getCount(UsageCounter.MATCH, pattern.name()),
                        project.getSettings().isDisabled(pattern) ? "disabled" : inactiveReason));
            }
        }
        rows.sort(Comparator.comparingLong(PatternRow::hits)
                .reversed()
                .thenComparing(row -> row.pattern().level()));
        return rows;
    }

    /**
     * Returns the skills that were read or requested. A gate that requires a number of skills is counted under its
     * pack's name.
     */
    public List<SkillRow> listSkills() {
        return project.getPacks().stream()
                .flatMap(pack -> Stream.concat(Stream.of(pack.name()), pack.skills().keySet().stream()))
                .map(name -> new SkillRow(
                        name,
                        getCount(UsageCounter.SKILL_READ, name),
                        getCount(UsageCounter.SKILL_ADVISED, name),
                        getCount(UsageCounter.SKILL_ENFORCED, name)))
                .filter(row -> row.reads() + row.advised() + row.denied() > 0)
                .toList();
    }

    private String formatLibrary(Pack pack) {
        Library library = pack.manifest().library();
        return library == null
                ? ""
                : library + " "
                        + project.findLibraryVersion(pack).map(Version::text).orElse("not found");
    }

    private String formatSourceStatus(Pack pack) {
        return project.findSourceCheckout(pack)
                .map(reference ->
                        "Source " + reference.getTag() + (reference.isCloned() ? " is cloned." : " is not cloned yet."))
                .orElse("");
    }

    private long getCount(UsageCounter counter, String name) {
        return usageCounts.getOrDefault(counter.formatKey(name), 0L);
    }
}
