package dev.hookbeans.console.plugins;

import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Plans the creation, move and deletion of a plugin's files. No plan overwrites an existing file. */
public final class PluginFileEdits {

    private PluginFileEdits() {}

    public static EditPlan planCreate(Path file, String text) {
        return EditPlan.write(requireAbsent(file), text.getBytes(StandardCharsets.UTF_8), text.startsWith("#!"));
    }

    /** Plans to move {@code from} to {@code to}. {@code rewriter} is applied to the text of each moved UTF-8 file. */
    static EditPlan planMove(Path from, Path to, Path plugin, UnaryOperator<String> rewriter) {
        requireAbsent(to);
        // The deletion is planned first, because it rejects a file that is too large to copy.
        List<EditPlan> plans = new ArrayList<>(List.of(planDelete(from, plugin)));
        for (Path file : listFiles(from)) {
            Path target = to.resolve(from.relativize(file));
            TextFile source = TextFile.read(file);
            boolean named = file.equals(from.resolve("SKILL.md"))
                    || (file.equals(from) && file.toString().endsWith(".md"));
            byte[] content = named ? renameInFrontmatter(source, getBaseName(from), getBaseName(to)) : source.bytes();
            String text = new String(content, StandardCharsets.UTF_8);
            if (Arrays.equals(text.getBytes(StandardCharsets.UTF_8), content)) {
                content = rewriter.apply(text).getBytes(StandardCharsets.UTF_8);
            }
            plans.add(EditPlan.write(target, content, Files.isExecutable(file)));
        }
        return EditPlan.all(plans);
    }

    /**
     * Returns the file's bytes, with the frontmatter name changed to {@code to} if it is {@code from}. That name
     * overrides the file name.
     */
    private static byte[] renameInFrontmatter(TextFile file, String from, String to) {
        try {
            YamlDocument frontmatter = Markdown.parse(file).frontmatter();
            // Unlike the file's text, this has its byte order mark.
            String stored = new String(file.bytes(), StandardCharsets.UTF_8);
            if (frontmatter.root().path("name").stringValue("").equals(from)
                    && Arrays.equals(stored.getBytes(StandardCharsets.UTF_8), file.bytes())) {
                String edited = frontmatter.edit().set("/name", to).text();
                return stored.replace(file.text(), edited).getBytes(StandardCharsets.UTF_8);
            }
        } catch (DocumentException _) {
            // A file with invalid frontmatter is moved unchanged.
        }
        return file.bytes();
    }

    static String getBaseName(Path path) {
        return String.valueOf(path.getFileName()).replaceFirst("\\.md$", "");
    }

    static EditPlan planDelete(Path path, Path plugin) {
        List<Path> files = listFiles(path);
        List<Path> directories = files.stream()
                .flatMap(file ->
                        Stream.iterate(file.getParent(), directory -> !plugin.equals(directory), Path::getParent))
                .distinct()
                .toList();
        return EditPlan.all(
                        files.stream().map(file -> TextFile.read(file).delete()).toList())
                .pruning(directories);
    }

    private static List<Path> listFiles(Path path) {
        try (Stream<Path> tree = Files.walk(path)) {
            List<Path> files = tree.filter(each -> !Files.isDirectory(each, LinkOption.NOFOLLOW_LINKS))
                    .sorted()
                    .toList();
            files.stream().filter(Files::isSymbolicLink).findFirst().ifPresent(link -> {
                throw RequestRejectedException.invalid(link + " is a symbolic link. Move or delete it in a terminal.");
            });
            return files;
        } catch (IOException e) {
            throw new DocumentException.Read(path, e);
        }
    }

    static Path requireAbsent(Path path) {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            throw RequestRejectedException.invalid(path + " is already there.");
        }
        return path;
    }

    /** Returns the initial text of a new component. */
    public static String renderComponent(ComponentKind kind, String name, String description) {
        if (kind == ComponentKind.RULE) {
            return description + "\n";
        }
        Map<String, String> fields = new LinkedHashMap<>();
        if (kind != ComponentKind.COMMAND) {
            fields.put("name", name);
        }
        fields.put("description", description);
        return Markdown.render(fields, description + "\n");
    }

    /** Returns {@code name} if it is valid for a plugin or a component. */
    public static String requireValidName(String name) {
        if (!name.matches("[a-z0-9][a-z0-9-]{0,63}")) {
            throw RequestRejectedException.invalid(
                    "name must have 1 to 64 lower-case letters, digits and hyphens, as in review-tools, but was '"
                            + name + "'.");
        }
        return name;
    }
}
