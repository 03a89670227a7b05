package dev.hookbeans.java.internal.model;

import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.DigestUtils;

/**
 * The reasons why checks were last skipped, one file each, so that {@code java status} can read them in another process.
 *
 * @param stateDirectory the result of {@link ModelCache#getDirectory}
 */
public record SkippedChecks(Path stateDirectory) {

    /** Records why {@code check}, a description such as "compile check of A.java", has no result. */
    public void recordReason(String check, String reason) {
        OwnerOnlyFiles.write(resolveFile(check), check + ": " + reason);
    }

    public void clearReason(String check) {
        OwnerOnlyFiles.delete(resolveFile(check));
    }

    void clearAll() {
        OwnerOnlyFiles.delete(resolveDirectory());
    }

    public List<String> listReasons() {
        return Stream.ofNullable(resolveDirectory().toFile().listFiles((_, name) -> !name.startsWith(".")))
                .flatMap(Stream::of)
                .flatMap(SkippedChecks::readReason)
                .sorted()
                .toList();
    }

    private static Stream<String> readReason(File file) {
        try {
            return Stream.of(Files.readString(file.toPath()));
        } catch (IOException _) {
            return Stream.empty(); // Cleared since it was listed.
        }
    }

    private Path resolveDirectory() {
        return stateDirectory.resolve("skipped");
    }

    private Path resolveFile(String check) {
        return resolveDirectory().resolve(DigestUtils.md5DigestAsHex(check.getBytes(StandardCharsets.UTF_8)));
    }
}
