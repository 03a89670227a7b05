package dev.hookbeans.harness.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookbeans.Limits;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One directory of {@code .claude/skills}. In a copy that the harness wrote, {@code .gitignore} lists each file with
 * its hash. Only a file that still has its hash is replaced or deleted; every other file is the user's.
 */
final class SkillCopy {

    static final String MANIFEST = ".gitignore";

    private static final String SKILL_FILE = "SKILL.md";
    private static final String SIGNATURE = "# Written by the Hookbeans harness, ";
    private static final String HEADER = SIGNATURE + "which replaces and removes these files unless they are edited.\n";
    private static final Pattern HASH_LINE = Pattern.compile("(?m)^# (\\p{XDigit}{64}) (.+)$");

    /**
     * The manifest text of release 0.1.0, which recorded no hashes. The hashes of the files that it shipped are in a
     * resource.
     */
    private static final String MANIFEST_0_1_0 = SIGNATURE + "which replaces and removes this folder.\n*\n";

    private final Path directory;
    private final Map<String, byte[]> source;
    private final String manifest;
    private final Map<String, String> hashes = new TreeMap<>();

    /**
     * Opens the copy in {@code directory}, which need not exist.
     *
     * @param source the files of the pack's skill of this name, by relative path; empty if no pack has one
     */
    SkillCopy(Path directory, Map<String, byte[]> source) {
        this.directory = directory;
        this.source = source;
        this.manifest = readManifest(directory);
        HASH_LINE.matcher(manifest).results().forEach(line -> hashes.put(line.group(2), line.group(1)));
        if (manifest.equals(MANIFEST_0_1_0)) {
            hashes.putAll(readReleasedHashes());
            source.forEach((name, content) -> {
                if (Arrays.equals(TextFile.read(directory.resolve(name)).bytes(), content)) {
                    hashes.put(name, computeHash(content));
                }
            });
        }
    }

    static boolean isCopy(Path directory) {
        return readManifest(directory).startsWith(SIGNATURE);
    }

    static boolean isCopyOfRelease010(Path directory) {
        return readManifest(directory).equals(MANIFEST_0_1_0);
    }

    /** The files that the user has edited in this copy, or added to it. */
    List<Path> findUserFiles() {
        if (!manifest.startsWith(SIGNATURE)) {
            return List.of();
        }
        return listFiles(directory).entrySet().stream()
                .filter(file -> file.getKey().equals(MANIFEST)
                        ? !isManifestUnedited()
                        : !isUnedited(file.getKey(), file.getValue()))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Creates or updates the copy. Plans nothing where the project has a skill of its own. */
    EditPlan planInstall() {
        Map<String, Path> files = listFiles(directory);
        // Files that remain from a removed copy, such as the user's notes, are not a skill.
        boolean available = Files.notExists(directory, LinkOption.NOFOLLOW_LINKS)
                || !(files.isEmpty() || files.containsKey(SKILL_FILE) || files.containsKey(MANIFEST));
        // A checkout could contain the manifest and a link, to direct a write out of the project.
        if (!(available || isManifestUnedited())
                || Files.isSymbolicLink(directory)
                || files.values().stream().anyMatch(Files::isSymbolicLink)) {
            return EditPlan.none();
        }
        Map<String, String> newHashes = new TreeMap<>();
        List<EditPlan> plans = new ArrayList<>();
        source.forEach((name, content) -> {
            TextFile file = TextFile.read(directory.resolve(name));
            if (!file.exists()
                    || isUnedited(name, file)
                    || (hashes.containsKey(name) && Arrays.equals(file.bytes(), content))) {
                plans.add(file.replace(content, false));
                newHashes.put(name, computeHash(content));
            } else if (hashes.containsKey(name)) {
                newHashes.put(name, hashes.get(name));
            }
        });
        files.keySet().removeAll(source.keySet());
        // The manifest is first, so that a copy that is killed halfway is still recognized.
        plans.addFirst(TextFile.read(directory.resolve(MANIFEST)).replace(formatManifest(newHashes)));
        plans.add(planDeletion(files));
        return EditPlan.all(plans);
    }

    /** Removes the copy. With an edited {@code SKILL.md}, it stays complete and becomes the project's own skill. */
    EditPlan planRemoval() {
        if (!isManifestUnedited()) {
            return EditPlan.none();
        }
        Map<String, Path> files = listFiles(directory);
        Path skillFile = files.get(SKILL_FILE);
        EditPlan deletions =
                skillFile == null || isUnedited(SKILL_FILE, skillFile) ? planDeletion(files) : EditPlan.none();
        return deletions
                .and(TextFile.read(directory.resolve(MANIFEST)).delete())
                .pruning(List.of(directory));
    }

    private EditPlan planDeletion(Map<String, Path> files) {
        List<EditPlan> plans = new ArrayList<>();
        files.forEach((name, path) -> {
            if (hashes.containsKey(name) && isComparable(path)) {
                TextFile file = TextFile.read(path);
                List<Path> parents = Stream.iterate(path, ancestor -> !directory.equals(ancestor), Path::getParent)
                        .skip(1)
                        .toList();
                plans.add(isUnedited(name, file) ? file.delete().pruning(parents) : EditPlan.none());
            }
        });
        return EditPlan.all(plans);
    }

    private boolean isUnedited(String name, Path file) {
        return hashes.containsKey(name) && isComparable(file) && isUnedited(name, TextFile.read(file));
    }

    private boolean isUnedited(String name, TextFile file) {
        return computeHash(file.bytes()).equals(hashes.get(name));
    }

    private boolean isManifestUnedited() {
        return manifest.equals(MANIFEST_0_1_0) || manifest.equals(formatManifest(hashes));
    }

    private static String formatManifest(Map<String, String> hashes) {
        StringBuilder text = new StringBuilder(HEADER + "/" + MANIFEST + "\n");
        hashes.forEach((name, hash) ->
                text.append("# %s %s\n/%s\n".formatted(hash, name, name.replaceAll("[\\\\*?\\[ ]", "\\\\$0"))));
        return text.toString();
    }

    private static String readManifest(Path directory) {
        Path file = directory.resolve(MANIFEST);
        return !Files.isSymbolicLink(directory) && isComparable(file)
                ? TextFile.read(file).text()
                : "";
    }

    private Map<String, String> readReleasedHashes() {
        String prefix = directory.getFileName() + "/";
        Map<String, String> released = new HashMap<>();
        try (InputStream resource = SkillCopy.class.getResourceAsStream("skills-0.1.0.sha256")) {
            new String(Objects.requireNonNull(resource).readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split(" +", 2))
                    .filter(fields -> fields[1].startsWith(prefix))
                    .forEach(fields -> released.put(fields[1].substring(prefix.length()), fields[0]));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return released;
    }

    /** Whether the file is of a type and size that the harness copies. */
    static boolean isComparable(Path file) {
        try {
            return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                    && Files.size(file) <= Limits.SCANNED_FILE_BYTES;
        } catch (IOException _) {
            return false;
        }
    }

    /** The files and links below {@code directory}, by their relative paths with forward slashes. */
    static Map<String, Path> listFiles(Path directory) {
        Map<String, Path> files = new TreeMap<>();
        if (!Files.isDirectory(directory)) {
            return files;
        }
        try (Stream<Path> tree =
                Files.walk(Files.isSymbolicLink(directory) ? directory.resolve(".") : directory, Limits.NESTING)) {
            tree.limit(Limits.FOLDER_ENTRIES)
                    .filter(entry ->
                            !Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) && !EditPlan.isTemporaryFile(entry))
                    .map(Path::normalize)
                    .forEach(file -> files.put(
                            directory
                                    .relativize(file)
                                    .toString()
                                    .replace(file.getFileSystem().getSeparator(), "/"),
                            file));
            return files;
        } catch (IOException | UncheckedIOException e) {
            throw new DocumentException.Read(directory, "The directory cannot be listed: " + e);
        }
    }

    private static String computeHash(byte[] content) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
