package dev.hookbeans.harness.internal.library;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Finds a library version in a POM, its parents and its imported BOMs. Reads the checkout and the local repository, and
 * downloads nothing.
 */
final class MavenVersionResolver {

    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}]+)}");

    /** Matches HTML's named entities, which Maven accepts but an XML parser rejects. No coordinate contains one. */
    private static final Pattern HTML_ENTITY = Pattern.compile("&(?!(?:amp|lt|gt|quot|apos);)[A-Za-z]\\w*;");

    private static final int MAX_DEPTH = 20;

    private final String group;
    private final Optional<Path> repository;
    private final Function<Path, String> fileReader;
    private final Set<Path> visitedPoms = new HashSet<>();

    MavenVersionResolver(String group, Optional<Path> repository, Function<Path, String> fileReader) {
        this.group = group;
        this.repository = repository;
        this.fileReader = fileReader;
    }

    /** Searches parents, managed dependencies, dependencies, imported BOMs and plugins, in that order. */
    Optional<Version> resolveVersion(Path file) {
        Map<String, String> properties = new HashMap<>();
        List<Element> hierarchy = visitedPoms.add(file) ? loadPomHierarchy(file, properties) : List.of();
        List<Element> managed = selectElements(hierarchy, "dependencyManagement", "dependencies", "dependency");
        return findDeclaredVersion(selectElements(hierarchy, "parent"), properties)
                .or(() -> findDeclaredVersion(managed, properties))
                .or(() -> findDeclaredVersion(selectElements(hierarchy, "dependencies", "dependency"), properties))
                .or(() -> managed.stream()
                        .filter(bom -> getChildText(bom, "scope").equals("import"))
                        .flatMap(bom -> resolveRepositoryPom(bom, properties).flatMap(this::resolveVersion).stream())
                        .findFirst())
                .or(() -> findDeclaredVersion(selectElements(hierarchy, "build", "plugins", "plugin"), properties))
                .or(() -> findDeclaredVersion(
                        selectElements(hierarchy, "build", "pluginManagement", "plugins", "plugin"), properties));
    }

    /**
     * Returns the POM and its ancestors, excluding the library's own parent POM. Adds their properties to
     * {@code properties}, where a child's value wins.
     */
    private List<Element> loadPomHierarchy(Path start, Map<String, String> properties) {
        List<Element> hierarchy = new ArrayList<>();
        Path file = start;
        Element pom = parsePom(file);
        while (pom != null && hierarchy.size() < MAX_DEPTH) {
            hierarchy.add(pom);
            selectElements(List.of(pom), "properties", "*")
                    .forEach(property -> properties.putIfAbsent(
                            property.getTagName(), property.getTextContent().strip()));
            if (!getChildText(pom, "version").isEmpty()) {
                properties.putIfAbsent("project.version", getChildText(pom, "version"));
            }
            Element parent =
                    selectElements(List.of(pom), "parent").stream().findFirst().orElse(null);
            if (parent == null || getChildText(parent, "groupId").equals(group)) {
                break;
            }
            String relative = selectElements(List.of(parent), "relativePath").isEmpty()
                    ? ".."
                    : getChildText(parent, "relativePath");
            file = file.resolveSibling(relative).normalize();
            file = Files.isDirectory(file) ? file.resolve("pom.xml") : file;
            pom = parsePom(file);
            if (pom == null || !getChildText(pom, "artifactId").equals(getChildText(parent, "artifactId"))) {
                Optional<Path> installed = resolveRepositoryPom(parent, properties);
                file = installed.orElse(file);
                pom = installed.isPresent() ? parsePom(file) : null;
            }
        }
        return hierarchy;
    }

    private Optional<Version> findDeclaredVersion(List<Element> artifacts, Map<String, String> properties) {
        return artifacts.stream()
                .filter(artifact -> expandProperties(getChildText(artifact, "groupId"), properties)
                        .equals(group))
                .flatMap(artifact ->
                        Version.parse(expandProperties(getChildText(artifact, "version"), properties)).stream())
                .findFirst();
    }

    private Optional<Path> resolveRepositoryPom(Element artifact, Map<String, String> properties) {
        String id = expandProperties(getChildText(artifact, "artifactId"), properties);
        String version = expandProperties(getChildText(artifact, "version"), properties);
        String directory = expandProperties(getChildText(artifact, "groupId"), properties)
                        .replace('.', '/') + "/" + id + "/" + version;
        return repository
                .filter(root -> directory.matches("\\w[\\w./+-]*"))
                .map(root -> root.resolve(directory + "/" + id + "-" + version + ".pom"));
    }

    /** Expands property placeholders. Depth and length are bounded because properties can be recursive. */
    private static String expandProperties(String text, Map<String, String> properties) {
        String expanded = text;
        for (int round = 0; round < MAX_DEPTH && expanded.contains("${") && expanded.length() < 1_000; round++) {
            expanded = PLACEHOLDER
                    .matcher(expanded)
                    .replaceAll(name -> Matcher.quoteReplacement(properties.getOrDefault(name.group(1), "?")));
        }
        return expanded;
    }

    private @Nullable Element parsePom(Path file) {
        String xml = HTML_ENTITY.matcher(fileReader.apply(file).strip()).replaceAll("?");
        if (xml.isEmpty()) {
            return null;
        }
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler()); // The default handler prints to stderr.
            return builder.parse(new InputSource(new StringReader(xml))).getDocumentElement();
        } catch (SAXException | IOException | ParserConfigurationException _) {
            return null;
        }
    }

    /** Returns the descendants of {@code parents} at {@code path}, where {@code *} matches any tag name. */
    private static List<Element> selectElements(List<Element> parents, String... path) {
        List<Element> level = parents;
        for (String name : path) {
            List<Element> next = new ArrayList<>();
            for (Element parent : level) {
                NodeList children = parent.getChildNodes();
                for (int i = 0; i < children.getLength(); i++) {
                    if (children.item(i) instanceof Element child
                            && (name.equals("*") || child.getTagName().equals(name))) {
                        next.add(child);
                    }
                }
            }
            level = next;
        }
        return level;
    }

    private static String getChildText(Element parent, String name) {
        List<Element> found = selectElements(List.of(parent), name);
        return found.isEmpty() ? "" : found.getFirst().getTextContent().strip();
    }
}
