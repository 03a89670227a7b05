package dev.hookbeans.shell;

import java.util.List;

/** The names of Maven goals and Gradle tasks. */
final class BuildTasks {

    private BuildTasks() {}

    static List<String> listTasks(ShellCommand command) {
        return command.operands().stream()
                .map(ShellWord::text)
                .map(task -> command.program().equals("mvn")
                        ? normalizeGoal(task)
                        : task.substring(task.lastIndexOf(':') + 1))
                .toList();
    }

    /**
     * Whether the task argument {@code written} selects the task {@code name}. Gradle also accepts a prefix of each
     * camel-case word.
     */
    static boolean selectsTask(String program, String written, String name) {
        if (written.equals(name) || !program.equals("gradle") || written.isEmpty()) {
            return written.equals(name);
        }
        String[] prefixes = written.split("(?=[A-Z])", -1);
        String[] words = name.split("(?=[A-Z])", -1);
        for (int index = 0; index < Math.min(prefixes.length, words.length); index++) {
            if (!words[index].startsWith(prefixes[index])) {
                return false;
            }
        }
        return prefixes.length == words.length;
    }

    /** Reduces {@code groupId:artifactId[:version]:goal[@execution]} to {@code prefix:goal}. */
    private static String normalizeGoal(String goal) {
        String[] segments = goal.replaceFirst("@.*", "").split(":", -1);
        if (segments.length < 3) {
            return String.join(":", segments);
        }
        boolean versionedPrefix = segments.length == 3 && segments[1].matches("\\d.*");
        return segments[versionedPrefix ? 0 : 1].replaceAll("^maven-|(-maven)?-plugin$", "") + ":"
                + segments[segments.length - 1];
    }
}
