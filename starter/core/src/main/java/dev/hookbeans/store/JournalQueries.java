package dev.hookbeans.store;

import dev.hookbeans.store.Journal.FilterField;
import dev.hookbeans.store.Journal.StoredEntry;
import dev.hookbeans.store.JournalEntry.HookExecution;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The journal's queries. Each walks one index backwards and stops at a full page, however long the journal is. */
final class JournalQueries {

    private static final String COLUMNS = """
            j.id, j.at_millis, j.application, j.agent, j.event, j.session_id, j.project, j.tool, j.decision, j.micros,
            j.note, exists (select 1 from journal_payload where entry_id = j.id)""";

    /** The filter fields, most selective first. The first one in use determines the index. */
    private static final List<FilterField> BY_SELECTIVITY = List.of(
            FilterField.SESSION,
            FilterField.DECISION,
            FilterField.HOOK,
            FilterField.PROJECT,
            FilterField.AGENT,
            FilterField.APPLICATION);

    private JournalQueries() {}

    static List<StoredEntry> findPage(SqlConnection sql, Map<FilterField, String> filters, long beforeId, int limit)
            throws SQLException {
        List<FilterField> used =
                BY_SELECTIVITY.stream().filter(filters::containsKey).toList();
        boolean byHook = used.indexOf(FilterField.HOOK) == 0;
        String id = byHook ? "p.entry_id" : "j.id";
        StringBuilder query = new StringBuilder(
                byHook
                        ? "select distinct " + COLUMNS
                                + ", p.entry_id from journal_part p cross join journal j where j.id = p.entry_id and "
                        : "select " + COLUMNS + " from journal j where ");
        List<Object> arguments = new ArrayList<>();
        for (FilterField field : used) {
            query.append(renderCondition(field, arguments.isEmpty())).append(" and ");
            arguments.add(filters.get(field));
        }
        query.append(id).append(" < ? order by ").append(id).append(" desc limit ?");
        arguments.addAll(List.of(beforeId, limit));
        return sql.query(query.toString(), row -> readEntry(sql, row, null), arguments.toArray());
    }

    static Optional<StoredEntry> findById(SqlConnection sql, long id) throws SQLException {
        String query = "select " + COLUMNS
                + ", (select content from journal_payload where entry_id = j.id) from journal j where j.id = ?";
        return sql.query(query, row -> readEntry(sql, row, row.getString(13)), id).stream()
                .findFirst();
    }

    /**
     * Returns the ids of the most recent sessions. They are not stored as filter values, so this reads a bounded number
     * of the latest entries.
     */
    static List<String> listRecentSessions(SqlConnection sql, int limit) throws SQLException {
        return sql.query("""
                select session_id from (select id, session_id from journal order by id desc limit 20000) recent
                where session_id is not null group by session_id order by max(id) desc limit ?""", row -> row.getString(1), limit);
    }

    private static String renderCondition(FilterField field, boolean usesIndex) {
        // Concatenating an empty string prevents the planner from using that column's index.
        String equals = usesIndex ? " = ?" : " || '' = ?";
        return switch (field) {
            case APPLICATION -> "j.application" + equals;
            case AGENT -> "j.agent" + equals;
            case PROJECT -> "j.project" + equals;
            case SESSION -> "j.session_id" + equals;
            case DECISION -> "j.decision" + equals;
            case HOOK ->
                usesIndex ? "p.hook = ?" : "exists (select 1 from journal_part where entry_id = j.id and hook = ?)";
        };
    }

    private static StoredEntry readEntry(SqlConnection sql, ResultSet row, @Nullable String payload)
            throws SQLException {
        long id = row.getLong(1);
        List<HookExecution> executions = sql.query(
                "select hook, outcome, micros, detail from journal_part where entry_id = ? order by turn",
                execution -> new HookExecution(
                        execution.getString(1), execution.getString(2), execution.getLong(3), execution.getString(4)),
                id);
        JournalEntry entry = new JournalEntry(
                Instant.ofEpochMilli(row.getLong(2)),
                row.getString(3),
                row.getString(4),
                row.getString(5),
                row.getString(6),
                row.getString(7),
                row.getString(8),
                row.getString(9),
                row.getLong(10),
                executions,
                row.getString(11),
                payload);
        return new StoredEntry(id, entry, row.getBoolean(12));
    }
}
