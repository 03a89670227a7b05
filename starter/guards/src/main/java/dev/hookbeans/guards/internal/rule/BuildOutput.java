package dev.hookbeans.guards.internal.rule;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The conventional names of files and directories that a build or a tool creates again. */
final class BuildOutput {

    private static final Pattern NAME =
            Pattern.compile("target|build|_build|dist|out|obj|classes|coverage|htmlcov|generated"
                    + "|node_modules|bower_components|__pycache__|\\.?venv|logs?|\\.?te?mp|\\.cache|\\.[\\w-]*[_-]cache|Thumbs\\.db"
                    + "|\\.(?:gradle|kotlin|next|nuxt|turbo|tox|nox|angular|svelte-kit|terraform|ipynb_checkpoints|coverage|DS_Store)"
                    + "|.*\\.(?:class|py[cod]|py\\[co\\]|o|obj|gcda|gcno|log|tmp|temp|bak|orig|rej|sw[op]|egg-info|tsbuildinfo|hprof"
                    + "|lastUpdated|versionsBackup|releaseBackup|DS_Store)|.*~|_remote\\.repositories");

    private BuildOutput() {}

    /** Returns whether the last name of {@code path}, ignoring a final {@code /*}, is build output. */
    static boolean matchesLastSegment(String path) {
        String[] names = path.replaceFirst("[/\\\\]\\*{0,2}$", "").split("[/\\\\]", -1);
        return NAME.matcher(names[names.length - 1]).matches();
    }

    /** Returns whether the relative {@code path} is build output, or lies inside it. */
    static boolean matchesAnySegment(String path) {
        return !path.contains("..")
                && Stream.of(path.split("[/\\\\]", -1))
                        .takeWhile(name -> !name.equals("src"))
                        .anyMatch(name -> NAME.matcher(name).matches());
    }
}
