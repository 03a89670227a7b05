package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.shell.FileAccess;
import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellWord;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognizes destructive queries, and properties that make an application drop its schema. */
final class DataRules {

    private static final Set<String> SQL_CLIENTS = Set.of(
            "psql",
            "mysql",
            "sqlite3",
            "duckdb",
            "sqlcmd",
            "cqlsh",
            "clickhouse-client",
            "sqlplus",
            "snowsql",
            "cockroach",
            "Invoke-Sqlcmd");

    private static final Pattern SQL_TEXT = Pattern.compile("(?s)'[^']*+'|--[^\\n]*+|/\\*(?!!).*?(?:\\*/|\\z)");
    private static final Pattern DROP = Pattern.compile(
            "(?i)\\bDROP\\s++(?:TABLE|DATABASE|SCHEMA|KEYSPACE|COLUMN|PARTITION|OWNED"
                    + "|TABLESPACE|USER|ROLE|INDEX|VIEW|MATERIALIZED|SEQUENCE|ALL)\\b|(?<![\\w.])TRUNCATE\\s++[\\w\"`\\[$]");
    private static final Pattern ROW_CHANGE =
            Pattern.compile("(?i)\\bDELETE\\s++FROM\\b|^\\s*+UPDATE\\s++\\S++\\s++SET\\b");
    private static final Pattern ROW_FILTER =
            Pattern.compile("(?i)\\bWHERE\\b(?!\\s++(?:1(?:\\s*+=\\s*+1)?|true)\\s*+$)|\\bLIMIT\\b");
    private static final Pattern READ_ONLY =
            Pattern.compile("(?i)\\s*+(?:GRANT|REVOKE|SELECT|SHOW|EXPLAIN(?!\\W++ANALY))\\b");
    private static final Pattern MONGO_DROP = Pattern.compile(
            "\\.(?:dropDatabase|drop)\\s*+\\(|\\.(?:deleteMany|remove)\\s*+\\(\\s*+(?:\\{\\s*+}\\s*+)?[,)]");
    private static final Pattern REDIS_FLUSH = Pattern.compile("(?im)^[ \\t]*+FLUSH(?:ALL|DB)\\b");

    /** Matches a schema property in Spring's relaxed forms: as a property, an environment variable, YAML or JSON. */
    private static final Pattern SCHEMA_PROPERTY =
            Pattern.compile("(?i)(?:ddl[-_.]?auto|hbm2ddl[._]auto|database[._]action"
                    + "|database[._]generation|schema[-_]management[._]strategy)\"?\\s?[=:]\\s?[\"']?(?:create(?!-only)|drop|truncate)\\b"
                    + "|(?:drop[-_]?first|clean[-_]?on[-_]?validation[-_]?error|clean[-_]at[-_]start)\"?\\s?[=:]\\s?[\"']?true"
                    + "|clean[-_]?disabled\"?\\s?[=:]\\s?[\"']?false");

    private static final Pattern DISPOSABLE_DATABASE = Pattern.compile("jdbc:(?:(?:h2|hsqldb):mem|derby:memory|tc):");
    private static final Pattern MAIN_CONFIGURATION = Pattern.compile(
            ".*/src/main/resources/(?:config/)?application(?:-(?:prod|stag)\\w*)?\\.(?:properties|ya?ml)");
    private static final Set<String> LAUNCHERS = Set.of("java", "mvn", "gradle", "docker", "kubectl", "export");

    private DataRules() {}

    static boolean runsDestructiveQuery(ShellCommand command) {
        if (SQL_CLIENTS.contains(command.program())) {
            boolean inMemory = (command.matches("sqlite3") || command.matches("duckdb"))
                    && command.operands().stream().limit(1).allMatch(database -> database.isAnyOf(":memory:"));
            return !inMemory && listQueries(command).anyMatch(DataRules::isDestructiveSql);
        }
        return switch (command.program()) {
            case "mongosh" ->
                listQueries(command)
                        .anyMatch(code -> MONGO_DROP
                                .matcher(SourceCode.blankLiterals(code, false))
                                .find());
            case "redis-cli" ->
                command.inlineCode().stream()
                                .limit(1)
                                .anyMatch(
                                        code -> REDIS_FLUSH.matcher(code.text()).find())
                        || deletesListedKeys(command);
            default -> false;
        };
    }

    /** Recognizes {@code redis-cli keys PATTERN | xargs redis-cli del}. */
    private static boolean deletesListedKeys(ShellCommand client) {
        return client.operands().stream().limit(1).anyMatch(word -> word.text().matches("(?i)del|unlink"))
                && client.operands().stream()
                        .flatMap(word -> word.producers().stream())
                        .anyMatch(producer -> producer.matches("redis-cli"));
    }

    static boolean setsSchemaProperty(ShellCommand command) {
        if (command.assignments().isEmpty() && !LAUNCHERS.contains(command.program())) {
            return false;
        }
        StringBuilder text = new StringBuilder(LAUNCHERS.contains(command.program()) ? command.toString() : "");
        command.assignments()
                .forEach((name, value) ->
                        text.append(' ').append(name).append('=').append(value.text()));
        return SCHEMA_PROPERTY.matcher(text).find()
                && !DISPOSABLE_DATABASE.matcher(text).find();
    }

    /** Returns whether writing {@code newText} adds such a property to a configuration that production may use. */
    static boolean addsSchemaProperty(Path file, String newText) {
        if (!MAIN_CONFIGURATION.matcher(file.toString().replace('\\', '/')).matches()
                || !SCHEMA_PROPERTY
                        .matcher(newText.replaceAll("(?m)^[ \\t]*+#.*+", ""))
                        .find()) {
            return false;
        }
        String oldText = readText(file);
        return !SCHEMA_PROPERTY.matcher(oldText).find()
                && !DISPOSABLE_DATABASE.matcher(oldText + newText).find();
    }

    /** Returns a file's text, or the empty string if it is missing, too large or not text. */
    static String readText(Path file) {
        try {
            return TextFile.read(file).text();
        } catch (DocumentException _) {
            return "";
        }
    }

    /**
     * Returns the queries that {@code client} runs, including those in SQL files that it, a wrapper's redirection or an
     * earlier pipeline stage reads.
     */
    private static Stream<String> listQueries(ShellCommand client) {
        Stream<String> files = Stream.of(Stream.of(client), client.wrapper().stream(), client.upstreamCommands())
                .flatMap(commands -> commands)
                .filter(command -> !command.isRemote())
                .flatMap(command -> command.files().stream())
                .filter(access -> access.kind() == FileAccess.Kind.READ
                        && access.word().text().endsWith(".sql"))
                .flatMap(access -> access.path().stream())
                .map(DataRules::readText);
        return Stream.concat(client.inlineCode().stream().map(ShellWord::text), files);
    }

    private static boolean isDestructiveSql(String sql) {
        return Stream.of(SQL_TEXT.matcher(sql).replaceAll(" ").split(";", -1))
                .filter(statement -> !READ_ONLY.matcher(statement).lookingAt())
                .anyMatch(statement -> DROP.matcher(statement).find()
                        || (ROW_CHANGE.matcher(statement).find()
                                && !ROW_FILTER.matcher(statement).find()));
    }
}
