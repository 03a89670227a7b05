package dev.hookbeans.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlBlockScalarTests {

    private static final String TEMPLATE =
            "---\ndescription: %s # note\n  Use \"this\" agent\n  for reviews.\n\n  user: check it\nmodel: opus\n---\nBody\n";

    private static YamlDocument parse(String text) {
        return Markdown.parse(TextFile.of(Path.of("agent.md"), text)).frontmatter();
    }

    @ParameterizedTest
    @CsvSource({
        "|, Use, Always use",
        "|-, reviews, code reviews",
        ">, for, only for",
        ">, agent, tool",
        ">-, check it, check it all"
    })
    void wordEditChangesOnlyThatWord(String header, String word, String replacement) {
        for (String lineEnd : new String[] {"\n", "\r\n"}) {
            String text = TEMPLATE.formatted(header).replace("\n", lineEnd);
            YamlDocument fields = parse(text);
            String value = fields.at("/description").asString().replace(word, replacement);
            assertThat(fields.edit().set("/description", value).text()).isEqualTo(text.replace(word, replacement));
        }
    }

    @Test
    void newValueKeepsLiteralStyle() {
        assertThat(parse(TEMPLATE.formatted("|"))
                        .edit()
                        .set("/description", "One\n\nTwo")
                        .text())
                .isEqualTo("---\ndescription: |- # note\n  One\n\n  Two\nmodel: opus\n---\nBody\n");
    }

    @Test
    void valueWithFenceIsQuoted() {
        String text = parse(TEMPLATE.formatted("|"))
                .edit()
                .set("/description", "a\n---\nb\n")
                .text();
        assertThat(parse(text).at("/description").asString()).isEqualTo("a\n---\nb\n");
    }
}
