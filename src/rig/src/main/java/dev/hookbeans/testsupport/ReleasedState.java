package dev.hookbeans.testsupport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * A home directory and a project as the jars of release 0.1.0 wrote them, without the copies of those jars. Every later
 * build must open them completely, so {@code src/rig/releases/0.1.0.zip} is never regenerated.
 *
 * <p>The guard sample is installed locally for Claude Code and in the project for Codex, and the loop detector for the
 * user. They handled three events of {@link #SESSION}. The harness is on, with the gate enforced. The project has two
 * baselines and a generated plugin.
 */
public final class ReleasedState {

    /** The root directory in which the state was written. The databases still contain this path. */
    public static final String RECORDED_ROOT = "/tmp/hookbeans-release";

    public static final String SESSION = "release-session";

    /** The content of {@code settings.local.json} before the installation. */
    public static final String ORIGINAL_LOCAL_SETTINGS =
            "{\r\n\t\"permissions\": {\"allow\": [\"Bash(ls *)\"]},\r\n\t\"hooks\": {}\r\n}";

    private static final String RECORDED_JAVA_HOME = "/opt/jdk";
    private static final List<String> INSTALLED_FILES = List.of(
            "/project/.claude/settings.local.json", "/project/.codex/hooks.json", "/home/.claude/settings.json");
    private static final Pattern BACKUP_CONTENT = Pattern.compile("(?<=\"(?:before|after)\":\")[^\"]*");

    private ReleasedState() {}

    /** Extracts the state as if it had been written in {@code root}, a path that needs no shell or JSON quoting. */
    public static void extractTo(Path root) throws IOException {
        try (var zip =
                new ZipInputStream(Files.newInputStream(RepositoryFiles.resolveFile("src/rig/releases/0.1.0.zip")))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = root.resolve(relocateName(entry.getName(), root));
                byte[] content = zip.readAllBytes();
                Files.createDirectories(file.resolveSibling(""));
                Files.write(file, entry.getName().endsWith(".db") ? content : relocateContent(content, root));
            }
        }
    }

    /**
     * Adapts the file name {@code name} to {@code root}. Snapshots and harness preferences are named after a hash of
     * the absolute path that they describe.
     */
    private static String relocateName(String name, Path root) {
        String relocated = name.replace(
                hashPath(RECORDED_ROOT + "/project").substring(0, 18),
                hashPath(root + "/project").substring(0, 18));
        for (String file : INSTALLED_FILES) {
            relocated = relocated.replace(hashPath(RECORDED_ROOT + file), hashPath(root + file));
        }
        return relocated;
    }

    private static byte[] relocateContent(byte[] content, Path root) {
        String text = new String(content, UTF_8)
                .replace(RECORDED_ROOT, root.toString())
                .replace(RECORDED_JAVA_HOME, System.getProperty("java.home"));
        return BACKUP_CONTENT
                .matcher(text)
                .replaceAll(match -> Base64.getEncoder()
                        .encodeToString(relocateContent(Base64.getDecoder().decode(match.group()), root)))
                .getBytes(UTF_8);
    }

    private static String hashPath(String path) {
        return UUID.nameUUIDFromBytes(path.getBytes(UTF_8)).toString();
    }
}
