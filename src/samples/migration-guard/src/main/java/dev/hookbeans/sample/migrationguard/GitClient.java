package dev.hookbeans.sample.migrationguard;

import java.io.IOException;
import java.nio.file.Path;
import org.springframework.stereotype.Component;

/** Queries the git repository that contains a file. */
@Component
class GitClient {

    /** Whether {@code file} exists in the {@code HEAD} commit of the repository that contains it. */
    boolean hasCommitted(Path file) throws IOException, InterruptedException {
        String directory = file.resolveSibling("").toString();
        return new ProcessBuilder("git", "-C", directory, "cat-file", "-e", "HEAD:./" + file.getFileName())
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor()
                == 0;
    }
}
