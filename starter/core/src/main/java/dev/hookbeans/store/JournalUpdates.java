package dev.hookbeans.store;

import dev.hookbeans.Limits;
import dev.hookbeans.store.Journal.FilterField;
import dev.hookbeans.store.JournalEntry.HookExecution;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The statements that add to the journal and trim it. Each method runs inside a transaction. */
final class JournalUpdates {

    private static final int PRUNE_BATCH_SIZE = 5_000;
    private static final String COUNT_PAYLOADS = "select count(*) from journal_payload";

    record PruneResult(boolean hasMore, boolean deletedPayloads) {}

    private record FilterValue(FilterField facet, String name) {}

    private JournalUpdates() {}

    static int insert(SqlConnection sql, List<JournalEntry> entries, long dropped) throws SQLException {
        // Sorted, so that replicas lock these rows in the same order.
        Map<FilterValue, Long> lastSeenMillis =
                new TreeMap<>(Comparator.comparing(FilterValue::facet).thenComparing(FilterValue::name));
        insertEntries(sql, entries);
        for (JournalEntry entry : entries) {
            long at = entry.at().toEpochMilli();
            lastSeenMillis.put(new FilterValue(FilterField.APPLICATION, entry.application()), at);
            lastSeenMillis.put(new FilterValue(FilterField.AGENT, entry.agent()), at);
            if (entry.project() != null) {
                lastSeenMillis.put(new FilterValue(FilterField.PROJECT, entry.project()), at);
            }
            entry.parts()
                    .forEach(execution -> lastSeenMillis.put(new FilterValue(FilterField.HOOK, execution.hook()), at));
        }
        List<@Nullable Object[]> facets = new ArrayList<>();
        lastSeenMillis.forEach((value, at) -> facets.add(toRow(value.facet().name(), sanitizeText(value.name()), at)));
        sql.updateBatch("""
                insert into journal_facet values (?, ?, ?)
                on conflict (facet, name) do update set seen_at = excluded.seen_at""", facets);
        if (dropped > 0) {
            sql.update("update journal_status set dropped = dropped + ?", dropped);
        }
        return entries.size();
    }

    private static void insertEntries(SqlConnection sql, List<JournalEntry> entries) throws SQLException {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (JournalEntry entry : entries) {
            rows.add(toRow(
                    entry.at().toEpochMilli(),
                    sanitizeText(entry.application()),
                    sanitizeText(entry.agent()),
                    sanitizeText(entry.event()),
                    sanitizeText(entry.session()),
                    sanitizeText(entry.project()),
                    sanitizeText(entry.tool()),
                    entry.decision(),
                    entry.micros(),
                    sanitizeText(entry.note())));
        }
        Iterator<Long> ids = sql.insertBatch("""
                insert into journal (at_millis, application, agent, event, session_id, project, tool, decision, micros, note)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""", rows).iterator();
        List<@Nullable Object[]> executions = new ArrayList<>();
        List<@Nullable Object[]> payloads = new ArrayList<>();
        for (JournalEntry entry : entries) {
            long id = ids.next();
            int turn = 0;
            for (HookExecution execution : entry.parts()) {
                executions.add(toRow(
                        id,
                        turn++,
                        sanitizeText(execution.hook()),
                        execution.outcome(),
                        execution.micros(),
                        sanitizeText(execution.detail())));
            }
            if (entry.payload() != null) {
                payloads.add(toRow(id, entry.at().toEpochMilli(), withoutNul(entry.payload())));
            }
        }
        sql.updateBatch("insert into journal_part values (?, ?, ?, ?, ?, ?)", executions);
        sql.updateBatch("insert into journal_payload values (?, ?, ?)", payloads);
    }

    private static @Nullable Object[] toRow(@Nullable Object... values) {
        return values;
    }

    /** Deletes expired payloads and filter values, and one batch of expired or surplus entries. */
    static PruneResult prune(SqlConnection sql, RetentionPolicy retention, long now) throws SQLException {
        long payloadCount = sql.queryLong(COUNT_PAYLOADS);
        long oldest = now - retention.journalAge().toMillis();
        deletePayloads(sql, now - retention.payloadAge().toMillis());
        sql.update("delete from journal_facet where seen_at < ?", oldest);
        long lastSurplus = sql.queryLong("select coalesce(max(id), 0) from journal") - retention.journalEntries();
        int deleted = sql.update("""
                delete from journal where id in (
                    select id from (select id, at_millis from journal order by id limit ?) as head
                    where at_millis < ? or id <= ?)""", PRUNE_BATCH_SIZE, oldest, lastSurplus);
        return new PruneResult(deleted == PRUNE_BATCH_SIZE, sql.queryLong(COUNT_PAYLOADS) < payloadCount);
    }

    static int deletePayloads(SqlConnection sql, long beforeMillis) throws SQLException {
        sql.update("""
                update journal_part set detail = null
                where entry_id in (select entry_id from journal_payload where at_millis < ?)""", beforeMillis);
        return sql.update("delete from journal_payload where at_millis < ?", beforeMillis);
    }

    private static @Nullable String sanitizeText(@Nullable String text) {
        if (text == null) {
            return null;
        }
        int limit = Limits.JOURNAL_TEXT_CHARS;
        return withoutNul(text.length() > limit ? text.substring(0, limit) + "…" : text);
    }

    /** Replaces NUL characters, for which PostgreSQL would reject the entire batch. */
    private static String withoutNul(String text) {
        return text.replace('\0', '\uFFFD');
    }
}
