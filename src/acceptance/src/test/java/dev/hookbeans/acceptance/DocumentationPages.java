package dev.hookbeans.acceptance;

import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages of the manual. */
final class DocumentationPages {

    static final Path README = RepositoryFiles.resolveFile("README.md");

    private DocumentationPages() {}

    static List<Path> listPages() throws IOException {
        try (Stream<Path> docs = Files.list(RepositoryFiles.resolveFile("src/docs"))) {
            return Stream.concat(
                            Stream.of(README),
                            docs.filter(page -> page.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    /** Returns the content of the fenced code blocks of {@code page} that are marked as {@code language}. */
    static List<String> findCodeBlocks(Path page, String language) throws IOException {
        return Pattern.compile("(?ms)^ *```" + language + "\\R(.*?)^ *```")
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
