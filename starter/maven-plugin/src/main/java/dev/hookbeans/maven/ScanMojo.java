package dev.hookbeans.maven;

import dev.hookbeans.harness.internal.ScanReport;
import dev.hookbeans.harness.internal.pack.MatchSeverity;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Runs the harness's patterns over files and directories. */
@Mojo(name = "scan", aggregator = true, requiresProject = false, threadSafe = true)
public final class ScanMojo extends AbstractCheckMojo {

    /** Pack directories, or {@code spring} for the built-in pack. Default: the project's packs. */
    @Parameter(property = "hookbeans.packs")
    List<String> packs = List.of();

    /** The lowest level that fails: critical, high, medium, warning or info. */
    @Parameter(property = "hookbeans.failOn", defaultValue = "high")
    String failOn = "high";

    @Override
    void executeGoal() throws IOException, MojoFailureException {
        MatchSeverity level = Stream.of(MatchSeverity.values())
                .filter(candidate -> candidate.name().equalsIgnoreCase(failOn))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("hookbeans.failOn must be one of "
                        + List.of(MatchSeverity.values()) + ", but was '" + failOn + "'."));
        ScanReport all = ScanReport.scan(environment, workingDirectory, resolvePaths(), packs);
        ScanReport shown = prepareBaseline(all.getMatchFindings())
                .map(all::excludeAccepted)
                .orElse(all);
        reportFindings(shown::print, shown::toSarif, shown.hasFailures(level));
    }
}
