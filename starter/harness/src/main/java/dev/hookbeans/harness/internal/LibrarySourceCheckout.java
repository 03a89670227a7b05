package dev.hookbeans.harness.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.git.GitClient;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.process.ProcessResult;
import dev.hookbeans.process.ProcessRunner;
import dev.hookbeans.project.internal.FeatureSwitch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A shallow clone of one tag of a library, in the state directory. Its directory is created atomically. */
public final class LibrarySourceCheckout {

    private static final Duration CLONE_TIMEOUT = Duration.ofMinutes(15);
    private static final Duration RETRY_DELAY = Duration.ofHours(1);
    private static final int MAX_CACHED_TAGS = 3;

    /** The repositories that this JVM is cloning. A file lock excludes other processes but not other threads. */
    private static final Set<Path> ACTIVE_FETCHES = ConcurrentHashMap.newKeySet();

    private final String repository;
    private final String tag;
    private final boolean trusted;
    private final Path repositoryDirectory;
    private final Path tagDirectory;
    private final Path failureFile;

    LibrarySourceCheckout(UserEnvironment environment, String repository, String tag, boolean trusted) {
        this.trusted = trusted;
        this.repository = repository;
        this.tag = tag;
        this.repositoryDirectory =
                environment.stateDir().resolve("harness/references").resolve(FeatureSwitch.toDirectoryName(repository));
        String name = tag.replaceAll("[^\\w.@+-]|^\\.", "_");
        this.tagDirectory = repositoryDirectory.resolve("tags").resolve(name);
        this.failureFile = repositoryDirectory.resolve("failed").resolve(name);
    }

    /** Returns the repository URL with any password masked. */
    public String getMaskedRepository() {
        return Secrets.maskText(repository);
    }

    public String getTag() {
        return tag;
    }

    public boolean isCloned() {
        return Files.isDirectory(tagDirectory);
    }

    /**
     * Returns the directory of this tag or, until it is cloned, that of the most recently used tag. Each directory is
     * named after its tag.
     */
    public Optional<Path> findDirectory() {
        return isCloned()
                ? Optional.of(tagDirectory)
                : listTagDirectories().stream().findFirst();
    }

    /** Returns git's error output if the last clone attempt failed. */
    public Optional<String> readFailureMessage() {
        return Optional.of(TextFile.read(failureFile).text()).filter(text -> !text.isEmpty() && !isCloned());
    }

    /**
     * Returns whether the repository may be cloned automatically. A repository that only the project's files name
     * requires one explicit fetch by the user first.
     */
    public boolean isApproved() {
        return trusted || Files.isDirectory(repositoryDirectory);
    }

    /** Starts a clone on a daemon thread if it is approved and none has failed within the last hour. */
    public void fetchInBackground() {
        long now = System.currentTimeMillis();
        if (isCloned()) {
            var _ = tagDirectory.toFile().setLastModified(now); // Marks the tag as recently used.
        } else if (isApproved() && now - failureFile.toFile().lastModified() > RETRY_DELAY.toMillis()) {
            Thread.ofPlatform().name("hookbeans-reference").daemon().start(this::fetch);
        }
    }

    /** Clones the tag, unless it is already cloned or another thread or process is cloning this repository. */
    public void fetch() {
        Path lockFile = OwnerOnlyFiles.createDirectory(repositoryDirectory).resolve("lock");
        if (isCloned() || !ACTIVE_FETCHES.add(repositoryDirectory)) {
            return;
        }
        try (FileChannel channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = channel.tryLock()) {
            if (lock != null && !isCloned()) {
                cloneAndRename();
            }
        } catch (IOException | UncheckedIOException e) {
            OwnerOnlyFiles.write(failureFile, e.toString());
        } finally {
            ACTIVE_FETCHES.remove(repositoryDirectory);
        }
    }

    private void cloneAndRename() throws IOException {
        Path stagingDirectory = repositoryDirectory.resolve("drafts");
        OwnerOnlyFiles.delete(stagingDirectory); // Left behind by a terminated process.
        Path stagedClone = OwnerOnlyFiles.createDirectory(stagingDirectory)
                .resolve(UUID.randomUUID().toString());
        // Symbolic links are disabled so that no path in the clone resolves outside it.
        ProcessResult result = new GitClient(ProcessRunner.of(repositoryDirectory, UserEnvironment.system())
                        .withVariable("GIT_ALLOW_PROTOCOL", "https:ssh:file"))
                .run(
                        CLONE_TIMEOUT,
                        "clone",
                        "--quiet",
                        "--depth=1",
                        "--no-local",
                        "--config=core.symlinks=false",
                        "--config=advice.detachedHead=false",
                        "--branch=" + tag,
                        "--",
                        repository,
                        stagedClone.toString());
        if (result.isSuccess()) {
            OwnerOnlyFiles.createDirectory(repositoryDirectory.resolve("tags"));
            Files.move(stagedClone, tagDirectory, StandardCopyOption.ATOMIC_MOVE);
            OwnerOnlyFiles.delete(failureFile);
            for (Path evicted : listTagDirectories().stream()
                    .filter(copy -> !copy.equals(tagDirectory))
                    .skip(MAX_CACHED_TAGS - 1)
                    .toList()) {
                Files.move(
                        evicted,
                        stagingDirectory.resolve(UUID.randomUUID().toString()),
                        StandardCopyOption.ATOMIC_MOVE);
            }
        } else {
            String errorOutput = result.output().isBlank()
                    ? "git clone timed out after " + CLONE_TIMEOUT.toMinutes() + " minutes."
                    : result.output();
            OwnerOnlyFiles.write(
                    failureFile, Secrets.maskText(errorOutput.strip().replaceAll("\\s+", " ")));
        }
        OwnerOnlyFiles.delete(stagingDirectory);
    }

    /** Lists the directories of the cloned tags, most recently used first. */
    private List<Path> listTagDirectories() {
        try (Stream<Path> tags = Files.list(repositoryDirectory.resolve("tags"))) {
            return tags.sorted(Comparator.comparingLong(copy -> -copy.toFile().lastModified()))
                    .toList();
        } catch (IOException _) {
            return List.of();
        }
    }
}
