package dev.hookbeans.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.document.internal.JsonMappers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import tools.jackson.databind.JsonNode;

class YamlEditTests {

    private static final Path FILE = Path.of("config.yaml");
    private static final List<String> SCALARS = List.of(
            "word", "two words", "'it''s'", "\"a: b\"", "12", "1.10", "True", "~", "😀 é", "[]", "{}", "[a, {b: c}]");
    private static final List<Object> VALUES = List.of(
            "plain",
            "a: b # c",
            "yes",
            "0x10",
            "",
            " padded ",
            "two\nlines\n",
            "a ----- b",
            "😀\t\u0001",
            7,
            true,
            List.of(),
            List.of("x, y", List.of(1)),
            List.of(Map.of("k", List.of("v"))),
            Map.of("on", Map.of("deep", "*x")));

    @Test
    void setsOneScalarAndKeepsItsComment() {
        assertThat(edit("a:   1.10  # why\r\nb: old # 😀\r\n").set("/b", "new").text())
                .isEqualTo("a:   1.10  # why\r\nb: new # 😀\r\n");
    }

    @Test
    void appendsAtListIndentationBeforeTrailingComments() {
        assertThat(edit("l:\n     - a # first\n\n# next\nm: 1\n")
                        .append("/l", Map.of("k", 1))
                        .text())
                .isEqualTo("l:\n     - a # first\n     - k: 1\n\n# next\nm: 1\n");
        assertThat(edit("l:\n- a\nm: [x]").append("/l", "b").append("/m", "y").text())
                .isEqualTo("l:\n- a\n- b\nm: [x, \"y\"]");
    }

    @Test
    void fillsAnEmptyFileAndAnEmptySection() {
        assertThat(edit("# mine\n").append("/hooks/pre", "x").text()).isEqualTo("# mine\nhooks:\n  pre:\n    - x\n");
        assertThat(edit("hooks:\nb: 1\n").append("/hooks/pre", "x").text())
                .isEqualTo("hooks:\n  pre:\n    - x\nb: 1\n");
        assertThat(edit("hooks: {}\n").set("/hooks/a", 1).text()).isEqualTo("hooks:\n  a: 1\n");
    }

    @Test
    void removesEveryDuplicateOfAKey() {
        assertThat(edit("a: 1\nb: 2\na: 3\n").remove("/a").text()).isEqualTo("b: 2\n");
    }

    @Test
    void editThroughAliasPreservesAnchor() {
        String yaml = "a: &b\n  x: 1\nc: *b\nd:\n  <<: *b\n";
        assertThat(edit(yaml).set("/c/x", 2).set("/d/x", 3).text())
                .isEqualTo("a: &b\n  x: 1\nc:\n  x: 2\nd:\n  <<: *b\n  x: 3\n");
        assertThatThrownBy(() -> edit(yaml).set("/a/x", 2)).isInstanceOf(DocumentException.Write.class);
    }

    @Test
    void reportsTypeMismatchWithLine() {
        assertThatThrownBy(() -> edit("a: 1\nb: text\n").append("/b", "x"))
                .isInstanceOf(DocumentException.Decode.class)
                .hasMessageStartingWith("config.yaml:2:1: /b must be a list");
    }

    @Test
    void rejectsInputPastLimits() {
        StringBuilder bomb = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 40; i++) {
            bomb.append("a%d: &a%1$d [*a%d, *a%2$d]\n".formatted(i, i - 1));
        }
        assertThatThrownBy(() -> edit(bomb.toString())).hasMessageContaining("aliases expand past the limit");
        assertThatThrownBy(() -> edit("[".repeat(5000))).hasMessageContaining("nested deeper");
        assertThatThrownBy(() -> edit("a: &a [*a]")).hasMessageContaining("names no anchor");
    }

    @Property(tries = 600, seed = "1")
    void editChangesOnlyTarget(@ForAll Random random) {
        List<String> pointers = new ArrayList<>();
        String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
        String before = ("# top\n" + generateBlock(random, "", "", false, pointers)).replace("\n", lineEnd);
        String pointer = pointers.get(random.nextInt(pointers.size()));
        Object value = VALUES.get(random.nextInt(VALUES.size()));
        JsonNode tree = parseWithReferenceParser(before);
        JsonEdit expected =
                JsonDocument.parse(TextFile.of(FILE, tree.toString())).edit();
        YamlEdit edit = edit(before);
        int choice = random.nextInt(3);
        if (choice == 0) {
            expected.remove(pointer);
            edit.remove(pointer);
        } else if (choice == 1 && tree.at(pointer).isContainer()) {
            String added = pointer + "/"
                    + (tree.at(pointer).isArray() ? tree.at(pointer).size() : "added");
            boolean list = tree.at(pointer).isArray();
            expected = list ? expected.append(pointer, value) : expected.set(added, value);
            edit = list ? edit.append(pointer, value) : edit.set(added, value);
            if (!tree.at(pointer).isEmpty()) {
                assertThat(edit(edit.text()).remove(added).text()).isEqualTo(before);
            }
        } else {
            expected.set(pointer, value);
            edit.set(pointer, value);
        }
        String after = edit.text();
        assertThat(parseWithReferenceParser(after)).as(after).isEqualTo(expected.at(""));
        assertThat(after.replace(lineEnd, "")).doesNotContain("\n", "\r");
        // Each line's comment names its own pointer, so the lines outside the target can be told apart.
        String parent = pointer.substring(0, pointer.lastIndexOf('/'));
        String target = choice == 0 && tree.at(parent).size() == 1 ? parent : pointer;
        List<String> others = before.lines()
                .filter(line -> line.contains("#") && !line.contains("# " + target))
                .toList();
        if (!others.isEmpty()) {
            assertThat(after.lines()).as(before).containsSubsequence(others);
        }
    }

    private static String generateBlock(
            Random random, String pointer, String indent, boolean list, List<String> pointers) {
        StringBuilder yaml = new StringBuilder();
        for (int i = 0, count = 1 + random.nextInt(3); i < count; i++) {
            String child = pointer + "/" + (list ? i : "k" + i);
            pointers.add(child);
            yaml.append(indent).append(list ? "-" : "k" + i + ":");
            int kind = random.nextInt(pointer.length() > 6 ? 4 : 7);
            if (kind < 3) {
                String scalar = SCALARS.get(random.nextInt(SCALARS.size()));
                yaml.append(" " + scalar + "  # " + child + "\n" + (kind == 0 ? "\n" : ""));
            } else if (kind == 3) {
                yaml.append(" |\n" + indent + "  text\n" + indent + "   more\n");
            } else {
                boolean unindented = kind == 4 && !list;
                String deeper = indent + " ".repeat(unindented ? 0 : 1 + random.nextInt(4));
                yaml.append("\n").append(generateBlock(random, child, deeper, kind < 6, pointers));
            }
        }
        return yaml.toString();
    }

    private static JsonNode parseWithReferenceParser(String yaml) {
        Object value =
                new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(yaml);
        return JsonMappers.STRICT.valueToTree(value == null ? Map.of() : value);
    }

    private static YamlEdit edit(String yaml) {
        return YamlDocument.parse(TextFile.of(FILE, yaml)).edit();
    }
}
