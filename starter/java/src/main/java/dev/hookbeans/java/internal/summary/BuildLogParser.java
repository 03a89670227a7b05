package dev.hookbeans.java.internal.summary;

import dev.hookbeans.java.internal.summary.BuildFailure.Kind;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a Maven or Gradle log line by line, and keeps only its failures in memory. */
final class BuildLogParser {

    private static final int MAX_LINE_CHARS = 600;
    private static final int MAX_DETAIL_LINES = 20;

    private static final Pattern ANSI_ESCAPE = Pattern.compile("\\e\\[[\\d;]*[A-Za-z]");
    private static final Pattern MAVEN_LEVEL = Pattern.compile("\\[(INFO|WARNING|WARN|ERROR|FATAL)](?: |$)");

    /** Groups: the file, the line and the message, as javac and kotlinc print them under Maven and Gradle. */
    private static final List<Pattern> COMPILER_ERRORS = List.of(
            Pattern.compile("\\[ERROR] (\\S.*?\\.java):\\[(\\d+)(?:,\\d+)?] (?:error: )?+(?!\\()(.*)"),
            Pattern.compile("(?:\\[ERROR] | *)(\\S.*?\\.java):(\\d+): error: (.*)"),
            Pattern.compile("(?:\\[ERROR]|e:) (?:file://)?(\\S.*?\\.kts?):(?: \\()?(\\d+)(?::\\d+|, \\d+\\)):? (.*)"));

    private static final Pattern COMPILER_DETAIL = Pattern.compile("(\\[ERROR])?\\s.*");
    private static final Pattern SUREFIRE_FAILURE =
            Pattern.compile("(?:\\[ERROR] )?+(?!Tests run:)(\\S.*?) +(?:-- )?Time elapsed: .*<<< (?:FAILURE|ERROR)!");
    private static final Pattern SUREFIRE_RESULTS = Pattern.compile("\\[ERROR] (Failures|Errors):");
    private static final Pattern SUREFIRE_RESULT = Pattern.compile("\\[ERROR] {3}(?!Run \\d)([^\\s:]+)\\S* ?(.*)");
    private static final Pattern SUREFIRE_TOTALS = Pattern.compile(
            "(?:\\[\\w+] )?Tests run: (\\d{1,9}), Failures: (\\d{1,9}), Errors: (\\d{1,9}), Skipped: \\d+(, Flakes: \\d+)?");
    private static final Pattern GRADLE_FAILURE = Pattern.compile("([^\\s>].* > .+) FAILED");
    private static final Pattern GRADLE_TOTALS = Pattern.compile("(\\d{1,9}) tests? completed, (\\d{1,9}) failed.*");

    /** The start of a goal's or a task's output, and the reference to it in an error. Their groups form its key. */
    private static final Pattern STEP = Pattern.compile("\\[INFO] --- \\S+ \\((.+)\\) @ (\\S+) ---|> Task (\\S+)().*");

    private static final Pattern FAILED_STEP =
            Pattern.compile("\\(([^()]+)\\) on project ([^\\s:]+)|failed for task '([^']+)'()");

    /** Maven's error lines that say nothing about the cause. */
    private static final Pattern BOILERPLATE = Pattern.compile("(-> )?\\[Help \\d+].*|To see the full stack trace.*"
            + "|Re-run Maven.*|For more information about.*|After correcting the problems.*|mvn <args>.*|BUILD FAILURE"
            + "|COMPILATION ERROR.*|Tests run: .*|.* FAILURE \\[.*|See dump files.*|Please refer to dump files.*|-*");

    private static final Pattern TEST_STEP_FAILURE =
            Pattern.compile("for the individual test results|There (are test failures|were failing tests)");
    private static final Pattern TEST_PROCESS_FAILURE = Pattern.compile("forked|timeout in the fork");
    private static final Pattern COMPILER_STEP_FAILURE = Pattern.compile("Compilation (failure|failed|error)");

    /** The lines that belong to one failure. The first line that {@code continuation} rejects ends it. */
    private record Block(Predicate<String> continuation, Consumer<String> consumer, Runnable completion) {}

    private final String rootPrefix;
    private final ProjectSources sources;
    private final Set<BuildFailure> failures = new LinkedHashSet<>();
    private final List<List<String>> buildErrors = new ArrayList<>();
    private final Map<String, Deque<String>> outputByStep = new HashMap<>();
    private final Deque<String> lastLines = new ArrayDeque<>();
    private @Nullable Deque<String> stepOutput;
    private @Nullable Block block;
    private boolean stepHasStackTraces;
    private int testCount;
    private int failedTestCount;

    BuildLogParser(Path root) {
        this.rootPrefix = root + File.separator;
        this.sources = new ProjectSources(root);
    }

    void accept(String rawLine) {
        String line = ANSI_ESCAPE
                .matcher(rawLine)
                .replaceAll("")
                .replace("file://" + rootPrefix, "")
                .replace(rootPrefix, "")
                .stripTrailing();
        if (line.length() > MAX_LINE_CHARS) {
            // The end of a line can hold the marker of a failure, or the innermost message.
            line = line.substring(0, MAX_LINE_CHARS / 2) + " ... " + line.substring(line.length() - MAX_LINE_CHARS / 2);
        }
        addLast(lastLines, line);
        if (block != null && block.continuation().test(line)) {
            block.consumer().accept(line);
            return;
        }
        endBlock();
        if (!readCompilerError(line) && !readTestResult(line) && !readBuildError(line)) {
            readStepOutput(line);
        }
    }

    private boolean readCompilerError(String line) {
        Matcher error = matchCompilerError(line);
        if (error == null) {
            return false;
        }
        String subject = error.group(1) + ":" + error.group(2);
        List<String> details = new ArrayList<>(List.of(error.group(3)));
        block = new Block(
                next -> COMPILER_DETAIL.matcher(next).matches()
                        && !next.matches("\\[ERROR] \\S.*|\\s*\\d+ (error|warning)s?|.*\\.java:\\d+: warning: .*")
                        && matchCompilerError(next) == null,
                next -> {
                    String text = removeLevel(next).strip().replaceAll("\\s+", " ");
                    if (text.equals("^") && details.size() > 1) {
                        details.removeLast(); // The quoted source line.
                    } else {
                        addDetail(details, text);
                    }
                },
                () -> failures.add(new BuildFailure(Kind.COMPILER, subject, details)));
        return true;
    }

    private static @Nullable Matcher matchCompilerError(String line) {
        if (!line.contains(".java:") && !line.contains(".kt")) {
            return null;
        }
        return COMPILER_ERRORS.stream()
                .map(pattern -> pattern.matcher(line))
                .filter(Matcher::matches)
                .findFirst()
                .orElse(null);
    }

    private boolean readTestResult(String line) {
        Matcher matcher = SUREFIRE_FAILURE.matcher(line);
        if (line.endsWith("!") && matcher.matches()) {
            startTest(
                    matcher.group(1),
                    next -> !MAVEN_LEVEL.matcher(next).lookingAt()
                            && !next.contains("Time elapsed: ")
                            && !SUREFIRE_TOTALS.matcher(next).matches());
        } else if (line.endsWith(" FAILED")
                && matcher.usePattern(GRADLE_FAILURE).matches()) {
            startTest(matcher.group(1), next -> next.isEmpty() || next.startsWith(" "));
        } else if (matcher.usePattern(SUREFIRE_RESULTS).matches()) {
            block = new Block(
                    next -> !next.startsWith("[INFO] -") && !next.contains("Tests run: "),
                    this::readSurefireResult,
                    () -> {});
        } else if (matcher.usePattern(SUREFIRE_TOTALS).matches()) {
            testCount += Integer.parseInt(matcher.group(1));
            failedTestCount += Integer.parseInt(matcher.group(2)) + Integer.parseInt(matcher.group(3));
            stepHasStackTraces = false;
        } else if (matcher.usePattern(GRADLE_TOTALS).matches()) {
            testCount += Integer.parseInt(matcher.group(1));
            failedTestCount += Integer.parseInt(matcher.group(2));
        } else {
            return false;
        }
        return true;
    }

    private void startTest(String name, Predicate<String> continuation) {
        StackTraceCondenser trace = new StackTraceCondenser(sources);
        stepHasStackTraces = true;
        block = new Block(
                continuation, trace::accept, () -> failures.add(new BuildFailure(Kind.TEST, name, trace.toLines())));
    }

    /**
     * Parses one line of Surefire's final list, which repeats the failures and is the only report if
     * {@code printSummary} is false.
     */
    private void readSurefireResult(String line) {
        Matcher result = SUREFIRE_RESULT.matcher(line);
        if (!stepHasStackTraces && result.matches()) {
            failures.add(new BuildFailure(Kind.TEST, result.group(1), List.of(result.group(2))));
        }
    }

    private boolean readBuildError(String line) {
        List<String> lines = new ArrayList<>();
        if (line.equals("* What went wrong:")) {
            block = new Block(
                    next -> !next.matches("\\* (Try|Exception is):|BUILD FAILED.*"),
                    next -> addDetail(lines, next.strip()),
                    () -> buildErrors.add(lines));
        } else if (line.equals("* Where:")) {
            block = new Block(next -> !next.isEmpty(), next -> addDetail(lines, next), () -> buildErrors.add(lines));
        } else if (isMavenError(line)
                && !BOILERPLATE.matcher(removeLevel(line).strip()).matches()
                && (stepOutput == null || line.startsWith("[ERROR] Failed to execute goal"))) {
            lines.add(removeLevel(line));
            block = new Block(
                    next -> isMavenError(next)
                            && !next.startsWith("[ERROR] Failed to execute goal")
                            && !SUREFIRE_FAILURE.matcher(next).matches(),
                    next -> {
                        String text = removeLevel(next).strip();
                        addDetail(lines, BOILERPLATE.matcher(text).matches() ? "" : text);
                    },
                    () -> buildErrors.add(lines));
        }
        return block != null;
    }

    private void readStepOutput(String line) {
        Matcher step = STEP.matcher(line);
        if (step.matches()) {
            stepOutput = outputByStep.computeIfAbsent(getStepKey(step), _ -> new ArrayDeque<>());
        } else if (line.matches("\\[\\w+] (-{72}|BUILD FAILURE)|FAILURE: Build .*")) {
            stepOutput = null;
        } else if (stepOutput != null) {
            addLast(stepOutput, removeLevel(line));
        }
    }

    private static String getStepKey(Matcher step) {
        return step.group(1) != null ? step.group(1) + "@" + step.group(2) : step.group(3);
    }

    BuildLog finish() {
        endBlock();
        boolean hasCompilerErrors = failures.stream().anyMatch(failure -> failure.kind() == Kind.COMPILER);
        boolean hasFailedTests = failures.stream().anyMatch(failure -> failure.kind() == Kind.TEST);
        for (List<String> lines : buildErrors) {
            String text = String.join("\n", lines);
            boolean isRepetition =
                    (hasCompilerErrors && COMPILER_STEP_FAILURE.matcher(text).find())
                            || (hasFailedTests
                                    && TEST_STEP_FAILURE.matcher(text).find()
                                    && !TEST_PROCESS_FAILURE.matcher(text).find());
            // Maven prints the problems of a POM twice.
            isRepetition |= buildErrors.size() > 1 && text.contains("while processing the POMs");
            if (!lines.isEmpty() && !isRepetition) {
                // A tool such as Checkstyle prints its findings as the output of its step.
                Matcher step = FAILED_STEP.matcher(text);
                Deque<String> output = step.find() ? outputByStep.get(getStepKey(step)) : null;
                Stream<String> details =
                        Stream.concat(lines.stream().skip(1), output == null ? Stream.empty() : output.stream());
                failures.add(new BuildFailure(
                        Kind.BUILD, lines.getFirst(), details.distinct().toList()));
            }
        }
        return new BuildLog(List.copyOf(failures), testCount, failedTestCount, List.copyOf(lastLines));
    }

    private void endBlock() {
        if (block != null) {
            block.completion().run();
            block = null;
        }
    }

    private static boolean isMavenError(String line) {
        return line.startsWith("[ERROR]") || line.startsWith("[FATAL]");
    }

    private static String removeLevel(String line) {
        Matcher level = MAVEN_LEVEL.matcher(line);
        return level.lookingAt() ? line.substring(level.end()) : line;
    }

    private static void addDetail(List<String> details, String line) {
        if (!line.isBlank() && details.size() <= MAX_DETAIL_LINES) {
            details.add(details.size() == MAX_DETAIL_LINES ? "..." : line);
        }
    }

    private static void addLast(Deque<String> lines, String line) {
        if (!line.isBlank()) {
            lines.addLast(line);
        }
        if (lines.size() > MAX_DETAIL_LINES) {
            lines.removeFirst();
        }
    }
}
