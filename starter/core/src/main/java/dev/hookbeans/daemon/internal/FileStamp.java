package dev.hookbeans.daemon.internal;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * A value that differs after every write to a file, for the cost of one {@code stat}. A reproducible build sets a
 * constant modification time, but no program can set the inode's change time. Windows has no such time, so there the
 * stamp includes a jar's digest.
 */
record FileStamp(Path path, Instant changeTime, Optional<JarIdentity> content) {

    private static final boolean HAS_CHANGE_TIME =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

    /** An upper bound on the resolution of the kernel's clock for file times. Some file systems store only seconds. */
    private static final Duration CLOCK_RESOLUTION = Duration.ofMillis(50);

    static FileStamp read(Path path) {
        try {
            if (HAS_CHANGE_TIME) {
                return new FileStamp(
                        path, ((FileTime) Files.getAttribute(path, "unix:ctime")).toInstant(), Optional.empty());
            }
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            FileTime latest = file.creationTime().compareTo(file.lastModifiedTime()) > 0
                    ? file.creationTime()
                    : file.lastModifiedTime();
            return new FileStamp(path, latest.toInstant(), JarIdentity.read(path));
        } catch (IOException _) {
            return new FileStamp(path, Instant.EPOCH, Optional.empty());
        }
    }

    boolean isCurrent() {
        FileStamp now = read(path);
        return now.changeTime.equals(changeTime) && now.content.equals(content);
    }

    /** Whether a further write could still get the same change time. */
    boolean isRecent() {
        Duration resolution = changeTime.truncatedTo(ChronoUnit.SECONDS).equals(changeTime)
                ? Duration.ofSeconds(2)
                : CLOCK_RESOLUTION;
        return Duration.between(changeTime, Instant.now()).abs().compareTo(resolution) < 0;
    }
}
