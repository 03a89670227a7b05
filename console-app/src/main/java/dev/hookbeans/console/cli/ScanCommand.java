package dev.hookbeans.console.cli;

import dev.hookbeans.doctor.Baseline;
import dev.hookbeans.harness.internal.ScanReport;
import dev.hookbeans.harness.internal.pack.MatchSeverity;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hookbeans scan}: reports the matches of harness patterns in files. */
@Command(
        name = "scan",
        description = "Run the harness's patterns over files and directories, whether or not it is switched on.",
        mixinStandardHelpOptions = true)
final class ScanCommand implements Callable<Integer> {

    @Mixin
    private final SharedOptions shared = new SharedOptions();

    @Parameters(paramLabel = "PATH", description = "Files or directories. Default: this directory.")
    private List<Path> paths = List.of(Path.of(""));

    @Option(
            names = "--pack",
            paramLabel = "DIR",
            description = "Use this pack, or `spring` for the built-in one. Repeatable. Default: the project's packs.")
    private List<String> packs = List.of();

    @Option(
            names = "--fail-on",
            paramLabel = "LEVEL",
            description = "The lowest level that fails: critical, high, medium, warning or info. Default: high.")
    private MatchSeverity failOn = MatchSeverity.HIGH;

    @Option(names = "--baseline", paramLabel = "FILE", description = "Omit the matches that this file accepts.")
    private @Nullable Path baseline;

    @Option(names = "--write-baseline", paramLabel = "FILE", description = "Accept all present matches in this file.")
    private @Nullable Path newBaseline;

    @Override
    public Integer call() {
        Baseline accepted = baseline == null ? null : Baseline.read(baseline);
        ScanReport all = ScanReport.scan(shared.getEnvironment(), Path.of("").toAbsolutePath(), paths, packs);
        if (newBaseline != null) {
            Baseline.write(newBaseline, all.getMatchFindings()).apply(shared.getEnvironment());
            accepted = Baseline.read(newBaseline);
        }
        ScanReport shown = accepted == null ? all : all.excludeAccepted(accepted);
        switch (shared.getFormat()) {
            case TEXT -> shown.print(shared.getOut());
            case JSON -> shared.printJson(shown.toJson());
            case SARIF -> shared.getOut().println(shown.toSarif().toPrettyString());
        }
        return shown.hasFailures(failOn) ? HookbeansCommand.ERRORS_FOUND : HookbeansCommand.OK;
    }
}
