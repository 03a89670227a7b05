package dev.hookbeans.plugin.internal;

import dev.hookbeans.UserEnvironment;
import java.io.File;
import java.util.List;
import java.util.Set;

/** The directories of the {@code PATH} variable. */
public final class SearchPath {

    private static final Set<String> SHELL_BUILTINS =
            Set.of((". : ! [ [[ } alias break case cd command continue declare done echo"
                            + " elif esac eval exit export false fi for function getopts if kill let local printf pwd read"
                            + " readonly return set shift source test trap true type ulimit umask unset until wait while")
                    .split(" "));

    private final List<String> directories;

    /**
     * Reads {@code PATH} from {@code environment}. On Windows no program is reported as missing, because Claude Code's
     * shell bundles additional programs.
     */
    public SearchPath(UserEnvironment environment) {
        String path = environment.variables().getOrDefault("PATH", "");
        boolean searchable = !path.isEmpty() && environment.os() != UserEnvironment.OperatingSystem.WINDOWS;
        this.directories = searchable ? List.of(path.split(":", -1)) : List.of();
    }

    boolean isMissing(String program) {
        if (directories.isEmpty() || program.isEmpty() || SHELL_BUILTINS.contains(program)) {
            return false;
        }
        return program.contains("/")
                ? program.startsWith("/") && !new File(program).canExecute()
                : directories.stream().noneMatch(directory -> new File(directory, program).canExecute());
    }
}
