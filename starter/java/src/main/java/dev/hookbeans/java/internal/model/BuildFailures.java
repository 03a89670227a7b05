package dev.hookbeans.java.internal.model;

import dev.hookbeans.process.ProcessResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Extracts one line for a notice from the output of a failed Maven or Gradle run. */
public final class BuildFailures {

    private static final Pattern FIRST_ERROR = Pattern.compile(
            "^(?:\\[(?:ERROR|FATAL)] (?!.*Some problems were)|\\* What went wrong:\\R)\\h*(\\S.{0,400}(?:\\R\\h*> .{0,400}){0,3})",
            Pattern.MULTILINE);

    private BuildFailures() {}

    public static String describeFailure(ProcessResult result) {
        if (result.timedOut()) {
            return "timeout";
        }
        Matcher error = FIRST_ERROR.matcher(result.output());
        return error.find()
                ? error.group(1).replaceAll("\\s+", " ")
                : result.output().strip().lines().findFirst().orElse("exit code " + result.exitCode());
    }
}
