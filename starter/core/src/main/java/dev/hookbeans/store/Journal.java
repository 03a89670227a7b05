package dev.hookbeans.store;

import dev.hookbeans.Limits;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * The history of events. {@link #append} and {@link #isRecording} never throw, and only the first call of the latter
 * waits. The other methods use the database, and throw {@link StoreException} when it cannot be used.
 */
public final class Journal {

    /** The fields by which entries can be filtered. */
    public enum FilterField {
        APPLICATION,
        AGENT,
        PROJECT,
        SESSION,
        DECISION,
        HOOK
    }

    /**
     * An entry with its id.
     *
     * @param recorded whether {@link Journal#find} returns the entry with a payload
     */
    public record StoredEntry(long id, JournalEntry entry, boolean recorded) {}

    private static final long FLUSH_INTERVAL_NANOS = Duration.ofMillis(200).toNanos();
    private static final int BATCH_SIZE = 2_000;

    private static final System.Logger LOG = System.getLogger(Journal.class.getName());

    private final Database database;
    private final RetentionPolicy retention;
    private final Clock clock;
    private final BlockingQueue<JournalEntry> queue = new LinkedBlockingQueue<>(Limits.JOURNAL_BACKLOG);
    private final AtomicLong queuedPayloadChars = new AtomicLong();
    private final AtomicLong unsavedDrops = new AtomicLong();
    private final AtomicBoolean started = new AtomicBoolean();
    private volatile long recordingUntil;
    private volatile boolean closed;
    private volatile boolean recordingSwitchRead;
    private long nextPrune;
    private boolean erasePending;
    private boolean dropLogged;

    Journal(DatabaseLocation location, RetentionPolicy retention, Clock clock) {
        this.database = location.createDatabase(new SchemaMigrator("journal", 1), 4);
        this.retention = retention;
        this.clock = clock;
    }

    /** Queues {@code entry} for the background thread. If the queue is full, it is counted in {@link #dropped()}. */
    public void append(JournalEntry entry) {
        startFlushThread();
        long chars = countPayloadChars(entry);
        if (queuedPayloadChars.addAndGet(chars) > Limits.JOURNAL_BACKLOG_CHARS || !queue.offer(entry)) {
            queuedPayloadChars.addAndGet(-chars);
            unsavedDrops.incrementAndGet();
        }
    }

    /** Whether entries should carry payloads. The first call reads the database; the journal's thread does thereafter. */
    public boolean isRecording() {
        if (!recordingSwitchRead) {
            refreshRecordingSwitch();
        }
        startFlushThread();
        return clock.millis() < recordingUntil;
    }

    /** Reads when recording ends, if it is on. */
    public Optional<Instant> recordingUntil() {
        long until = database.run(sql -> sql.queryLong("select recording_until from journal_status"));
        recordingUntil = until;
        return clock.millis() < until ? Optional.of(Instant.ofEpochMilli(until)) : Optional.empty();
    }

    /** Enables payload recording for {@code period} in every application that uses this store. Zero disables it. */
    public void recordFor(Duration period) {
        if (period.isNegative() || period.compareTo(Limits.RECORDING) > 0) {
            throw new IllegalArgumentException(
                    "Payloads are recorded for " + Limits.RECORDING.toHours() + " hours at most.");
        }
        long until = period.isZero() ? 0 : clock.millis() + period.toMillis();
        database.run(sql -> sql.update("update journal_status set recording_until = ?", until));
        recordingUntil = until;
    }

    /** Deletes all recorded payloads with the handlers' reasons, from every local file, and returns their count. */
    public synchronized int deletePayloads() {
        flush();
        int deletedCount = database.inTransaction(sql -> JournalUpdates.deletePayloads(sql, Long.MAX_VALUE));
        erasePending = true;
        erasePayloads(Long.MAX_VALUE);
        return deletedCount;
    }

    private synchronized void erasePayloads(long beforeMillis) {
        database.deleteCorruptCopies(beforeMillis);
        if (erasePending) {
            database.eraseDeletedRows();
            erasePending = false;
        }
    }

    /** The newest entries that match every filter, newest first and without payloads. */
    public List<StoredEntry> findLatest(Map<FilterField, String> filters, int limit) {
        return findBefore(Long.MAX_VALUE, filters, limit);
    }

    /** Like {@link #findLatest}, for the page that follows the row {@code id}. */
    public List<StoredEntry> findBefore(long id, Map<FilterField, String> filters, int limit) {
        return read(sql -> JournalQueries.findPage(sql, filters, id, limit));
    }

    /** One entry, with its payload if that was recorded. */
    public Optional<StoredEntry> find(long id) {
        return read(sql -> JournalQueries.findById(sql, id));
    }

    /** The applications, agents, projects, hooks or recent sessions that entries name, most recently seen first. */
    public List<String> listFilterValues(FilterField field, int limit) {
        if (field == FilterField.SESSION) {
            return read(sql -> JournalQueries.listRecentSessions(sql, limit));
        }
        return read(sql -> sql.query(
                "select name from journal_facet where facet = ? order by seen_at desc, name limit ?",
                row -> row.getString(1),
                field.name(),
                limit));
    }

    /** How many entries were lost, by any process, to a full queue or a failing database. */
    public long dropped() {
        flush();
        return unsavedDrops.get() + database.run(sql -> sql.queryLong("select dropped from journal_status"));
    }

    /** Writes what this process has queued. What cannot be written is counted as dropped. */
    public synchronized void flush() {
        // Bounded by the current queue size, so that concurrent appends cannot block the caller indefinitely.
        for (int remaining = queue.size(); remaining > 0 || unsavedDrops.get() > 0; remaining -= BATCH_SIZE) {
            List<JournalEntry> batch = new ArrayList<>();
            queue.drainTo(batch, BATCH_SIZE);
            batch.forEach(entry -> queuedPayloadChars.addAndGet(-countPayloadChars(entry)));
            long drops = unsavedDrops.getAndSet(0);
            try {
                database.inTransaction(sql -> JournalUpdates.insert(sql, batch, drops));
                dropLogged = false;
                pruneIfDue();
            } catch (StoreException | LinkageError e) {
                if (!dropLogged) {
                    dropLogged = true;
                    LOG.log(Level.WARNING, "Journal entries are dropped until a write succeeds: " + e.getMessage());
                }
                unsavedDrops.addAndGet(drops + batch.size());
                return;
            }
            if (remaining <= BATCH_SIZE) {
                return;
            }
        }
    }

    private synchronized void pruneIfDue() {
        long now = clock.millis();
        if (now < nextPrune) {
            return;
        }
        nextPrune = now + Duration.ofMinutes(1).toMillis();
        try {
            JournalUpdates.PruneResult result =
                    database.inTransaction(sql -> JournalUpdates.prune(sql, retention, now));
            erasePending |= result.deletedPayloads();
            erasePayloads(now - retention.payloadAge().toMillis());
            if (result.hasMore()) {
                nextPrune = now;
            }
        } catch (StoreException e) {
            LOG.log(Level.WARNING, "Journal retention failed, and is retried in a minute: " + e.getMessage());
        }
    }

    /** Runs {@code query} after flushing the queue and deleting expired payloads. */
    private <T> T read(Database.SqlCallback<T> query) {
        flush();
        pruneIfDue();
        return database.run(query);
    }

    private void startFlushThread() {
        if (!started.get() && started.compareAndSet(false, true)) {
            Thread thread = new Thread(this::runFlushLoop, "hookbeans-journal");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Flushes at a fixed interval instead of once per entry, which would compete with sending the response. */
    private void runFlushLoop() {
        while (true) {
            LockSupport.parkNanos(FLUSH_INTERVAL_NANOS);
            synchronized (this) {
                if (closed) {
                    return;
                }
                flush();
                if (refreshRecordingSwitch()) {
                    pruneIfDue();
                }
            }
        }
    }

    /** Returns whether the database was readable. Does not recreate a deleted store; only writing an entry does. */
    private boolean refreshRecordingSwitch() {
        try {
            if (database.exists()) {
                recordingUntil();
                return true;
            }
        } catch (StoreException | LinkageError _) {
            // Recording is off if its state cannot be read.
        } finally {
            recordingSwitchRead = true;
        }
        recordingUntil = 0;
        return false;
    }

    private static long countPayloadChars(JournalEntry entry) {
        return entry.payload() == null ? 0 : entry.payload().length();
    }

    synchronized void close() {
        closed = true;
        flush();
        database.close();
    }
}
