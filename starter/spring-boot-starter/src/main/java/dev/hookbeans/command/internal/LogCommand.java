package dev.hookbeans.command.internal;

import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.doctor.TextReport;
import dev.hookbeans.store.Journal;
import dev.hookbeans.store.Journal.FilterField;
import dev.hookbeans.store.Journal.StoredEntry;
import dev.hookbeans.store.JournalEntry;
import dev.hookbeans.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code hooks log}: prints the end of the daemon's log and of the journal, and optionally follows both. */
@Command(name = "log", description = "Shows the application's log and its latest events.")
final class LogCommand extends Subcommand {

    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);
    private static final int PAGE_SIZE = 100;
    private static final DateTimeFormatter TIME_FORMAT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneId.systemDefault());

    @Option(
            names = {"-f", "--follow"},
            description = "Keep printing new lines and events, until interrupted.")
    boolean follow;

    @Option(
            names = {"-n", "--lines"},
            paramLabel = "COUNT",
            description = "Of log lines, and of events. Default: 20.")
    int count = 20;

    @Option(names = "--project", paramLabel = "DIR", description = "Only the events of this project.")
    @Nullable
    Path project;

    @Option(
            names = "--decision",
            paramLabel = "NAME",
            description = "Only the events with this decision, such as deny.")
    @Nullable
    String decision;

    private long logOffset;
    private long lastEntryId;

    @Override
    public Integer call() throws IOException {
        if (count < 0) {
            throw new IllegalArgumentException("--lines must not be negative, but was " + count + ".");
        }
        HookInstallation application = getParent().getInstallation();
        Map<FilterField, String> filters = createFilters(application);
        Path logFile = application.getLogFile();
        // The log comes first: the store's location is a bean, and the application may be unable to start.
        getOut().println("Log (" + logFile + "):");
        List<String> lines = readNewLines(logFile);
        printLines(lines.subList(Math.max(0, lines.size() - count), lines.size()));
        try (ConfigurableApplicationContext context = getParent().getLauncher().start(Map.of())) {
            Journal journal = context.getBean(Store.class).journal();
            getOut().println("Journal:");
            List<StoredEntry> latest = journal.findLatest(filters, Math.max(1, count));
            lastEntryId = latest.isEmpty() ? 0 : latest.getFirst().id();
            printEntries(count == 0 ? List.of() : latest);
            while (follow && !getOut().checkError()) {
                Thread.sleep(POLL_INTERVAL);
                printLines(readNewLines(logFile));
                printEntries(readNewEntries(journal, filters));
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return 0;
    }

    private Map<FilterField, String> createFilters(HookInstallation application) throws IOException {
        Map<FilterField, String> filters = new EnumMap<>(FilterField.class);
        filters.put(FilterField.APPLICATION, application.name());
        if (project != null) {
            filters.put(
                    FilterField.PROJECT,
                    TargetOptions.requireDirectory(project).toRealPath().toString());
        }
        if (decision != null) {
            if (!JournalEntry.DECISIONS.contains(decision)) {
                throw new IllegalArgumentException("--decision must be one of "
                        + String.join(", ", JournalEntry.DECISIONS) + ", but was '" + decision + "'.");
            }
            filters.put(FilterField.DECISION, decision);
        }
        return filters;
    }

    /** Returns the complete lines after {@link #logOffset}. The daemon limits the file's size by truncating it. */
    private List<String> readNewLines(Path logFile) throws IOException {
        long size = logFile.toFile().length();
        logOffset = size < logOffset ? 0 : logOffset;
        if (size == logOffset) {
            return List.of();
        }
        try (InputStream in = Files.newInputStream(logFile)) {
            in.skipNBytes(logOffset);
            byte[] bytes = in.readAllBytes();
            int length = bytes.length;
            while (follow && length > 0 && bytes[length - 1] != '\n') {
                length--;
            }
            logOffset += length;
            return new String(bytes, 0, length, StandardCharsets.UTF_8).lines().toList();
        }
    }

    /** Returns the entries after {@link #lastEntryId}, newest first. */
    private List<StoredEntry> readNewEntries(Journal journal, Map<FilterField, String> filters) {
        List<StoredEntry> entries = new ArrayList<>();
        List<StoredEntry> page;
        do {
            page =
                    journal
                            .findBefore(
                                    entries.isEmpty()
                                            ? Long.MAX_VALUE
                                            : entries.getLast().id(),
                                    filters,
                                    PAGE_SIZE)
                            .stream()
                            .filter(stored -> stored.id() > lastEntryId)
                            .toList();
            entries.addAll(page);
        } while (page.size() == PAGE_SIZE);
        lastEntryId = entries.isEmpty() ? lastEntryId : entries.getFirst().id();
        return entries;
    }

    private void printEntries(List<StoredEntry> newestFirst) {
        for (StoredEntry stored : newestFirst.reversed()) {
            JournalEntry entry = stored.entry();
            printLine(String.format(
                    Locale.ROOT,
                    "%s  %-7s %7.1f ms  %s %s%s  %s  %s",
                    TIME_FORMAT.format(entry.at()),
                    entry.decision(),
                    entry.micros() / 1e3,
                    entry.agent(),
                    entry.event(),
                    entry.tool() == null ? "" : " " + entry.tool(),
                    Objects.toString(entry.project(), ""),
                    Objects.toString(entry.note(), "")));
            entry.parts().stream()
                    .filter(part -> !part.outcome().equals("pass"))
                    .forEach(part -> printLine(
                            "    " + part.outcome() + "  " + part.hook() + "  " + Objects.toString(part.detail(), "")));
        }
    }

    private void printLines(List<String> lines) {
        lines.forEach(this::printLine);
    }

    private void printLine(String line) {
        getOut().println(TextReport.stripControlCharacters(line).stripTrailing());
    }
}
