package dev.hookbeans.harness.internal.pack;

import dev.hookbeans.Limits;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import dev.hookbeans.document.internal.YamlFieldReader;
import dev.hookbeans.harness.internal.text.Glob;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Loads a pack directory. Links to outside it are not followed, because a pack's content is sent to the model. */
final class PackLoader {

    private static final Pattern NON_PATTERN_FILE_NAME =
            Pattern.compile("(README|CLAUDE|AGENTS|GEMINI).*|(?i:(readme|claude|agents|gemini)\\.md)");

    private final Path directory;
    private final Consumer<Path> pathListener;
    private final List<Finding> findings = new ArrayList<>();
    private final Map<String, Glob> globs = new HashMap<>();

    PackLoader(Path directory, Consumer<Path> pathListener) {
        this.directory = directory;
        this.pathListener = pathListener;
    }

    Pack load() {
        pathListener.accept(directory);
        PackManifest manifest = loadManifest();
        List<PackPattern> patterns = loadPatterns(manifest);
        SortedMap<String, Path> skills = new TreeMap<>();
        for (Path file : listMarkdownFiles("skills", 2)) {
            Path skill = Objects.requireNonNull(file.getParent());
            if (file.endsWith("SKILL.md") && !skill.equals(directory.resolve("skills"))) {
                skills.put(String.valueOf(skill.getFileName()), skill);
            }
        }
        List<Pack.Guidance> guidance = new ArrayList<>();
        for (Path file : listMarkdownFiles("guidance", 1)) {
            try {
                guidance.add(new Pack.Guidance(file, readFile(file).text().strip()));
            } catch (DocumentException e) {
                addFinding(HarnessFindingType.PACK_MISSING.createFinding(
                        e.origin(), e.reason(), "Make the file readable, or remove it."));
            }
        }
        if (findings.isEmpty() && patterns.isEmpty() && skills.isEmpty() && guidance.isEmpty()) {
            addFinding(HarnessFindingType.PACK_MISSING.createFinding(
                    Origin.of(directory),
                    Files.isDirectory(directory) ? "The directory contains no pack." : "The directory does not exist.",
                    "Specify the directory that contains patterns/, skills/ or guidance/."));
        }
        return new Pack(directory, manifest, patterns, skills, guidance, List.copyOf(findings));
    }

    private PackManifest loadManifest() {
        String name = String.valueOf(directory.getFileName());
        Path file = directory.resolve("pack.yaml");
        try {
            if (Files.exists(file)) {
                return PackManifest.read(name, new YamlFieldReader(YamlDocument.parse(readFile(file))));
            }
        } catch (DocumentException e) {
            addFinding(HarnessFindingType.PACK_MANIFEST_INVALID.createFinding(
                    e.origin(), e.reason(), "Correct it; the pack loads without it."));
        }
        return new PackManifest(name, null, null, null, null);
    }

    private List<PackPattern> loadPatterns(PackManifest manifest) {
        List<PackPattern> patterns = new ArrayList<>();
        Map<String, Path> names = new HashMap<>();
        for (Path file : listMarkdownFiles("patterns", Limits.NESTING)) {
            if (NON_PATTERN_FILE_NAME
                    .matcher(String.valueOf(file.getFileName()))
                    .matches()) {
                continue;
            }
            try {
                String group = directory
                        .resolve("patterns")
                        .relativize(file.resolveSibling(""))
                        .toString();
                PackPattern pattern =
                        new PatternReader(readFile(file), this).read(group.replace('\\', '/'), manifest.library());
                Path other = names.putIfAbsent(pattern.name(), file);
                if (other != null) {
                    addFinding(HarnessFindingType.PATTERN_DUPLICATE.createFinding(
                            Origin.of(file),
                            "`" + pattern.name() + "` is also the name of " + directory.relativize(other)
                                    + ", so neither can be suppressed alone.",
                            "Rename one of them."));
                }
                patterns.add(pattern);
            } catch (DocumentException e) {
                addFinding(HarnessFindingType.PATTERN_INVALID.createFinding(
                        e.origin(), e.reason(), "Correct it; until then the pattern is skipped."));
            }
        }
        return List.copyOf(patterns);
    }

    private List<Path> listMarkdownFiles(String name, int depth) {
        Path start = directory.resolve(name);
        if (!Files.isDirectory(start)) {
            return List.of();
        }
        try (Stream<Path> tree = Files.walk(start, depth)) {
            List<Path> entries = tree.limit(Limits.FOLDER_ENTRIES).toList();
            entries.stream().filter(Files::isDirectory).forEach(pathListener);
            return entries.stream()
                    .filter(entry -> entry.toString().endsWith(".md") && !Files.isDirectory(entry))
                    .filter(entry -> !String.valueOf(entry.getFileName()).startsWith("._"))
                    .sorted(Comparator.comparing(Path::toString))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            addFinding(HarnessFindingType.PACK_MISSING.createFinding(
                    Origin.of(start), "Cannot list the directory: " + e, "Make it readable."));
            return List.of();
        }
    }

    TextFile readFile(Path file) {
        pathListener.accept(file);
        try {
            if (!file.toRealPath().startsWith(directory.toRealPath())) {
                throw new DocumentException.Read(file, "The path resolves outside the pack directory.");
            }
        } catch (IOException e) {
            throw new DocumentException.Read(file, e);
        }
        return TextFile.read(file);
    }

    /** Returns a shared instance per glob, so that each distinct glob is matched only once per file. */
    Glob internGlob(String source) {
        return globs.computeIfAbsent(source, Glob::new);
    }

    void addFinding(Finding finding) {
        findings.add(finding);
    }
}
