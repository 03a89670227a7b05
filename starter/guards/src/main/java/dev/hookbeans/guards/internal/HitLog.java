package dev.hookbeans.guards.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.guards.internal.rule.RuleDecision;
import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The time and the rule id of a project's hits, one line each. It stores no commands, since they may contain secrets. */
public final class HitLog {

    /** How often a rule matched, and when it last did. */
    public record Summary(long count, Instant latest) {}

    private static final Pattern LINE = Pattern.compile("(?m)^(\\d{1,15}) (\\S++)$");

    private final Path file;
    private final Path previousFile;

    HitLog(Path stateDirectory) {
        this.file = stateDirectory.resolve("hits.log");
        this.previousFile = stateDirectory.resolve("hits.log.1");
    }

    /**
     * Appends the hits of {@code verdict}. Logs a failure instead of throwing, so that a full disk does not change a
     * decision.
     */
    public void append(Verdict verdict) {
        try {
            for (Verdict.Match match : verdict.matches()) {
                if (match.decision() != RuleDecision.OFF) {
                    appendLine(System.currentTimeMillis() + " "
                            + match.hit().rule().id() + "\n");
                }
            }
        } catch (IOException | UncheckedIOException exception) {
            System.getLogger(HitLog.class.getName())
                    .log(System.Logger.Level.WARNING, "Cannot write " + file + ": " + exception);
        }
    }

    private void appendLine(String line) throws IOException {
        long size = file.toFile().length();
        if (size == 0) {
            OwnerOnlyFiles.createDirectory(file.resolveSibling(""));
        } else if (size > Limits.GUARD_HIT_LOG_BYTES) {
            Files.move(file, previousFile, StandardCopyOption.REPLACE_EXISTING);
        }
        Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** Returns the summaries by rule id. */
    public Map<String, Summary> readSummaries() {
        Map<String, Summary> summaries = new HashMap<>();
        for (Path log : List.of(previousFile, file)) {
            try {
                LINE.matcher(Files.exists(log) ? Files.readString(log, StandardCharsets.ISO_8859_1) : "")
                        .results()
                        .forEach(line -> summaries.merge(
                                line.group(2),
                                new Summary(1, Instant.ofEpochMilli(Long.parseLong(line.group(1)))),
                                (earlier, later) -> new Summary(earlier.count + 1, later.latest)));
            } catch (IOException exception) {
                throw new UncheckedIOException("Cannot read " + log, exception);
            }
        }
        return summaries;
    }
}
