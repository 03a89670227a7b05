package dev.hookbeans.java.internal.gate;

import dev.hookbeans.java.internal.summary.BuildFailure;
import java.util.regex.Pattern;

/** Recognizes the failures that no change to the code can fix. */
final class EnvironmentFailures {

    private static final Pattern NO_DOCKER = Pattern.compile("find a (valid )?Docker environment"
            + "|Cannot connect to the Docker daemon|Docker(NotRunning|ProcessStart)Exception");
    private static final Pattern NO_NETWORK =
            Pattern.compile("Network is unreachable|No route to host" + "|Temporary failure in name resolution");

    /** Matches the errors of an unreachable repository. In a test, the same messages can result from incorrect code. */
    private static final Pattern NO_REPOSITORY = Pattern.compile(
            "offline mode|Could not transfer artifact"
                    + "|Could not (GET|HEAD) '|UnknownHostException|JAVA_HOME (environment variable )?is (not|set to an invalid)");

    private EnvironmentFailures() {}

    static boolean isCausedByEnvironment(BuildFailure failure) {
        String text = failure.subject() + "\n" + String.join("\n", failure.details());
        return switch (failure.kind()) {
            case COMPILER -> false;
            case TEST ->
                NO_DOCKER.matcher(text).find() || NO_NETWORK.matcher(text).find();
            case BUILD ->
                NO_DOCKER.matcher(text).find()
                        || NO_NETWORK.matcher(text).find()
                        || NO_REPOSITORY.matcher(text).find();
        };
    }
}
