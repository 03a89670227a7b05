package dev.hookbeans;

import java.time.Duration;

/** All limits of size, nesting and rate. Each exceeds real use, and input past it is rejected with an error that names the limit. */
public final class Limits {

    /** The maximum size of one event. A 3 MB file write produces an event of 6 MB. */
    public static final int EVENT_BYTES = 16 << 20;

    /**
     * The maximum number of tokens (names, values and brackets) in one event, JSON file or transcript line. A parsed
     * token needs far more memory than its text.
     */
    public static final int JSON_TOKENS = 4_000_000;

    /** The maximum number of files and hunks in one patch, each of which becomes an event. */
    public static final int CHANGES_PER_CALL = 5_000;

    /**
     * The maximum number of candidate splits of an MCP tool name into server and tool, for agents that join them with a
     * hyphen.
     */
    public static final int READINGS_OF_A_NAME = 32;

    /** The maximum total size of one remote caller's events that one server handles concurrently. */
    public static final int CALLER_BYTES = 4 * EVENT_BYTES;

    /** The timeout for reading the body of a remote event. */
    public static final Duration REQUEST_BODY = Duration.ofMinutes(1);

    /**
     * The maximum number of timed-out calls of one hook, per caller, that have not returned. Further calls fail
     * immediately without using a thread.
     */
    public static final int STUCK_CALLS = 16;

    /** The maximum number of events that one relay server handles concurrently. Further connections are queued. */
    public static final int CONNECTIONS = 256;

    /**
     * The maximum number of child JVMs of one daemon, each serving sessions with different environment variables. The
     * least recently used one is stopped.
     */
    public static final int SESSION_WORKERS = 8;

    /** The size at which an application's log is truncated. */
    public static final int LOG_BYTES = 8 << 20;

    /** The default number of bytes that a process runner retains of each output stream. The middle is omitted. */
    public static final int PROCESS_OUTPUT_BYTES = 4 << 20;

    /** The longest timeout that a project can set for the Java gate. */
    public static final Duration GATE_TIMEOUT = Duration.ofMinutes(30);

    /** The maximum output of one build that the Java gate reads. The middle is omitted. */
    public static final int GATE_LOG_BYTES = 16 << 20;

    /**
     * The maximum total size of the uncommitted files that the Java gate saves at the start of a turn. For the
     * remaining files it uses the committed content.
     */
    public static final int GATE_SNAPSHOT_BYTES = 512 << 10;

    /**
     * The maximum number of projects whose scoped beans are cached. Those of the least recently used one are destroyed.
     */
    public static final int OPEN_PROJECTS = 128;

    /** The maximum number of events queued for one subscriber. */
    public static final int SUBSCRIBER_BACKLOG = 1024;

    /** The maximum size of a file that patterns check. Larger files are assumed to be generated, and are skipped. */
    public static final int SCANNED_FILE_BYTES = 1 << 20;

    /**
     * The maximum number of steps of one pattern on one file. Reading a character costs one step, and visiting a syntax
     * node twenty.
     */
    public static final int PATTERN_STEPS = 40_000_000;

    /** The maximum number of matches of one pattern in one file. */
    public static final int PATTERN_MATCHES = 10_000;

    /** The timeout for parsing one file. Parsing valid source code takes under a second. */
    public static final int PARSE_SECONDS = 5;

    /** The maximum number of lines that one edit may move. Beyond it, all lines of the edit are treated as added. */
    public static final int MOVED_LINES = 1_000;

    /** The maximum number of files changed by shell commands that are checked at the end of a turn. */
    public static final int SHELL_CHANGED_FILES = 200;

    /** The maximum number of modules whose library versions are cached. */
    public static final int KNOWN_MODULES = 4_096;

    /** The maximum nesting depth of arrays and objects in an event or a configuration file. */
    public static final int NESTING = 200;

    /** The maximum length of a YAML file or frontmatter block. Aliases may expand it to twice this length. */
    public static final int YAML_CHARS = 2 << 20;

    /** The maximum size of one transcript line, which may contain pasted images. The number of lines is unlimited. */
    public static final int TRANSCRIPT_LINE_BYTES = 32 << 20;

    /** The maximum number of files and directories visited in one component directory or one plugin. */
    public static final int FOLDER_ENTRIES = 50_000;

    /** The size up to which a hook's script is inspected; a larger one is treated as a compiled program. */
    public static final int SCRIPT_BYTES = 1 << 20;

    /** The size at which a project's log of guard hits is rotated. One earlier log is kept. */
    public static final int GUARD_HIT_LOG_BYTES = 1024 * 1024;

    /** The maximum nesting depth of groups, substitutions, function calls and wrappers in one shell script. */
    public static final int SHELL_NESTING = 200;

    /** The maximum number of words in one shell script, before and after expansion. */
    public static final int SHELL_WORDS = 2_000_000;

    /** The maximum number of commands in one shell script, with loops unrolled and function calls followed. */
    public static final int SHELL_COMMANDS = 500_000;

    /** The base step limit for one shell script. A step is one character that is expanded or parsed again. */
    public static final int SHELL_STEPS = 2_000_000;

    /** The steps added to {@code SHELL_STEPS} for each character of a shell script. */
    public static final int SHELL_STEPS_PER_CHAR = 10;

    /** The maximum number of fixes that one run of doctor applies to one file. */
    public static final int FIX_ROUNDS = 80;

    /** The maximum directory depth at which doctor searches for projects and plugins. */
    public static final int SEARCH_DEPTH = 6;

    /**
     * The maximum directory depth at which doctor searches inside a project, where deeper plugins are mostly test data.
     */
    public static final int PROJECT_SEARCH_DEPTH = 3;

    /** The maximum total size of the files of a plugin that is loaded into memory for writing. */
    public static final long PLUGIN_BYTES = 128L << 20;

    /** The maximum length of one session state value. */
    public static final int SESSION_VALUE_CHARS = 4 << 20;

    /** The maximum number of journal entries queued for writing. Further entries are dropped and counted. */
    public static final int JOURNAL_BACKLOG = 50_000;

    /** The maximum total length of the recorded payloads queued for writing. */
    public static final int JOURNAL_BACKLOG_CHARS = 2 * EVENT_BYTES;

    /** The maximum length of a name, note or detail in the journal. Longer text is truncated. */
    public static final int JOURNAL_TEXT_CHARS = 2_000;

    /** The maximum duration of payload recording, after which it must be enabled again. */
    public static final Duration RECORDING = Duration.ofHours(8);

    /** The maximum size of a file that is read into memory. A {@code .claude.json} can grow to tens of megabytes. */
    public static final int FILE_BYTES = 64 << 20;

    /** The maximum number of symbolic links followed to resolve one path, as in Linux. */
    public static final int LINKS = 40;

    /**
     * The timeout of a Maven or Gradle run that reports the project model or applies a formatter, including downloads.
     */
    public static final Duration JAVA_BUILD_TIMEOUT = Duration.ofMinutes(5);

    /** The timeout for formatting or compiling one file in the worker JVM, which is killed when it expires. */
    public static final Duration JAVA_WORKER_TIMEOUT = Duration.ofSeconds(30);

    /** The maximum heap size of a worker JVM. */
    public static final int JAVA_WORKER_HEAP_MEGABYTES = 768;

    /** The maximum number of findings with a fix in one file. The next run offers further fixes. */
    public static final int FIXES = 50;

    /**
     * The maximum number of changed lines for which a minimal diff is computed. Beyond it, the entire file is shown.
     */
    public static final int DIFF_LINES = 2_000;

    /** The maximum number of backups, and so of edits that can be undone. The oldest are deleted first. */
    public static final int BACKUPS = 100;

    /** The maximum total size of all backups. The newest is retained regardless of its size. */
    public static final long BACKUP_BYTES = 256L << 20;

    private Limits() {}
}
