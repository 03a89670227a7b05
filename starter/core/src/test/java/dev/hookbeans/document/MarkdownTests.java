package dev.hookbeans.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.document.internal.JsonMappers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownTests {

    @ParameterizedTest
    @ValueSource(
            strings = {"[a] [b]", "Use when: x", "`x` y", "@me", "**/*.ts", "%d", "{x} y", "[open", "a: \"b\" \\d"})
    void readsFrontmatterThatClaudeCodeRepairs(String value) {
        YamlDocument fields = parse("---\nhint: " + value + "\n---\n").frontmatter();
        assertThat(fields.at("/hint").asString()).isEqualTo(value);
        assertThat(fields.isRepaired()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a: b: c\r\n",
                "a: b: c\nd: >-\n  folded\n",
                "a: one\ntwo\nb: c\n",
                "a:\n  b: c: d\n",
                "a: ends in:\n",
                "a: \"open\n",
                "a: \"\\d\"\n",
                "- a list\n",
                "just text\n"
            })
    void rejectsFrontmatterThatClaudeCodeCannotParse(String header) {
        assertThatThrownBy(() -> parse("---\n" + header + "---\n").frontmatter())
                .isInstanceOf(DocumentException.class);
    }

    @Test
    void acceptsTabsAndControlCharacters() {
        YamlDocument fields =
                parse("---\na:\tone\nb:\n\t- x\n\t- y\nc: \"\u0001\"\n---\n").frontmatter();
        assertThat(fields.at("/a").asString()).isEqualTo("one");
        assertThat(fields.at("/b")).hasSize(2);
    }

    @Test
    void findsDelimitersLikeClaudeCode() {
        assertThat(parse("\uFEFF---  \r\na: 1\r\n---\r\n\r\nBody").body()).isEqualTo("\r\nBody");
        assertThat(parse("\n---\na: 1\n---\n").hasFrontmatter()).isFalse();
        assertThat(parse("---\na: 1\n").hasFrontmatter()).isFalse();
        Markdown cut = parse("---\na: x --- y\nb: 1\n---\n");
        assertThat(cut.frontmatter().root()).hasToString("{\"a\":\"x\"}");
        assertThat(cut.findPrematureEnd()).map(Origin::line).contains(2);
        assertThat(Markdown.parseByLines(cut.file()).header()).isEqualTo("a: x --- y\nb: 1\n");
    }

    @Test
    void editPreservesRepairedLines() {
        String text = "---\nhint: [a] [b]\nmodel: opus\nabout: Use when: x\n---\nBody\n";
        assertThat(parse(text)
                        .frontmatter()
                        .edit()
                        .set("/model", "haiku")
                        .set("/x", 1)
                        .text())
                .isEqualTo(text.replace("opus", "haiku").replace("x\n---", "x\nx: 1\n---"));
    }

    @Test
    void removingInvalidLinePreservesOtherValues() {
        String after = parse("---\nhint: [a] [b]\nabout: fix #12 now\n---\n")
                .frontmatter()
                .edit()
                .remove("/hint")
                .text();
        assertThat(after).isEqualTo("---\nabout: \"fix #12 now\"\n---\n");
    }

    @Test
    void editCreatesMissingFrontmatter() {
        assertThat(parse("Body\r\n").frontmatter().edit().set("/a", "b").text())
                .isEqualTo("---\r\na: b\r\n---\r\nBody\r\n");
    }

    @Property(tries = 500, seed = "1")
    void renderedFieldsRoundTrip(
            @ForAll @Chars({'-', '-', ':', ' ', '#', '\n', '\r', '"', '\'', '\\', 'n', 'o', '1', '[', 'é', '\u2028'})
                    String text) {
        Map<String, Object> fields = Map.of("description", text, "list", List.of(text));
        Markdown read = parse(Markdown.render(fields, text));
        assertThat(read.frontmatter().root()).isEqualTo(JsonMappers.STRICT.valueToTree(fields));
        assertThat(read.frontmatter().isRepaired()).isFalse();
        assertThat(read.body()).isEqualTo(text);
    }

    private static Markdown parse(String text) {
        return Markdown.parse(TextFile.of(Path.of("SKILL.md"), text));
    }
}
