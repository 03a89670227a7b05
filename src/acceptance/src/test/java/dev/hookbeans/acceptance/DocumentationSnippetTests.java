package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Checks that each Java snippet of the manual occurs in one source file of the build, ignoring whitespace and comments.
 * A blank line or a line {@code // ...} in a snippet matches any code.
 */
class DocumentationSnippetTests {

    private static final Pattern LITERAL_OR_COMMENT = Pattern.compile(
            "(?s)(\"\"\".*?\"\"\"|\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+')|//[^\\n]*|/\\*.*?\\*/");

    private static final List<String> SOURCES = new ArrayList<>();

    @BeforeAll
    static void readSources() throws IOException {
        Path root = RepositoryFiles.resolveFile("");
        var modules = Pattern.compile("<module>(.*)</module>").matcher(Files.readString(root.resolve("pom.xml")));
        for (MatchResult module : modules.results().toList()) {
            for (String directory : List.of("src/main/java", "src/test/java")) {
                Path sources = root.resolve(module.group(1)).resolve(directory);
                try (Stream<Path> files = Files.exists(sources) ? Files.walk(sources) : Stream.empty()) {
                    for (Path file : files.filter(path -> path.toString().endsWith(".java"))
                            .toList()) {
                        SOURCES.add(stripCommentsAndWhitespace(Files.readString(file)));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("dev.hookbeans.acceptance.DocumentationPages#listPages")
    void javaSnippetsComeFromCompiledCode(Path page) throws IOException {
        assertThat(DocumentationPages.findCodeBlocks(page, "java").stream().filter(snippet -> !isCompiled(snippet)))
                .as("Snippets of %s that are in no source file", page.getFileName())
                .isEmpty();
    }

    @Test
    void detectsSnippetThatDiffersFromSource() throws IOException {
        String snippet = DocumentationPages.findCodeBlocks(DocumentationPages.README, "java")
                .get(0);

        assertThat(isCompiled(snippet)).isTrue();
        assertThat(isCompiled(snippet.replace("deny(", "refuse("))).isFalse();
    }

    private static boolean isCompiled(String snippet) {
        List<String> fragments = Stream.of(snippet.split("(?m)^\\s*(// \\.\\.\\.)?$|(?=^import )", -1))
                .map(DocumentationSnippetTests::stripCommentsAndWhitespace)
                .toList();
        return SOURCES.stream().anyMatch(source -> fragments.stream().allMatch(source::contains));
    }

    private static String stripCommentsAndWhitespace(String java) {
        return LITERAL_OR_COMMENT.matcher(java).replaceAll("$1").replaceAll("\\s+", "");
    }
}
