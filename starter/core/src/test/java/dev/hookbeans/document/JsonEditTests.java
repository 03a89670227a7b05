package dev.hookbeans.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.document.internal.JsonMappers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

class JsonEditTests {

    private static final Path FILE = Path.of("settings.json");
    private static final Object ENTRY = Map.of("hooks", List.of(1, "two"));

    @Test
    void newTextFollowsIndentationAndLineEnds() {
        assertThat(edit("{\r\n\t\"a\": 1.10\r\n}", e -> e.append("/p/allow", "x")))
                .isEqualTo("{\r\n\t\"a\": 1.10,\r\n\t\"p\": {\r\n\t\t\"allow\": [\r\n\t\t\t\"x\"\r\n\t\t]\r\n\t}\r\n}");
        assertThat(edit("{\"a\":[1]}", e -> e.append("/a", Map.of("b", 2)))).isEqualTo("{\"a\":[1,{\"b\":2}]}");
        assertThat(edit("{\n  \"a\": [1, 2]\n}", e -> e.append("/a", 3))).isEqualTo("{\n  \"a\": [1, 2, 3]\n}");
        assertThat(edit("", e -> e.set("/a", true))).isEqualTo("{\n  \"a\": true\n}\n");
    }

    @Test
    void commentsStayWithTheirValues() {
        assertThat(edit("{\n  \"a\": 1 // one\n}", e -> e.set("/b", 2)))
                .isEqualTo("{\n  \"a\": 1, // one\n  \"b\": 2\n}");
    }

    @Test
    void removeDeletesCommaAndLine() {
        String text = "{\n  \"a\": [1, 2],\n  \"b\": 2\n}\n";
        assertThat(edit(text, e -> e.remove("/a"))).isEqualTo("{\n  \"b\": 2\n}\n");
        assertThat(edit(text, e -> e.remove("/b").remove("/a/0"))).isEqualTo("{\n  \"a\": [2]\n}\n");
        assertThat(edit("{\"a\": 1, \"a\": 2}", e -> e.remove("/a"))).isEqualTo("{}");
    }

    @Test
    void renamePreservesPosition() {
        assertThat(edit("{\"a\\\"\": 1, \"b\": 2}", e -> e.rename("/a\"", "c"))).isEqualTo("{\"c\": 1, \"b\": 2}");
    }

    @Test
    void reportsTypeMismatchWithLine() {
        assertThatThrownBy(() -> edit("{\n\"hooks\": 3}", e -> e.append("/hooks/Stop", 1)))
                .isInstanceOf(DocumentException.Decode.class)
                .hasMessageContaining("settings.json:2:1: /hooks must be an object");
    }

    @Test
    void adjacentBlockCommentsAreNoLineComment() {
        String text = "[\n[1/* a *//* b */] ]";

        assertThat(edit(edit(text, e -> e.append("", 2)), e -> e.remove("/1"))).isEqualTo(text);
    }

    @Property(tries = 2000, seed = "1")
    void addThenRemoveRestoresText(@ForAll long seed) {
        Random random = new Random(seed);
        String text = new RandomJson(random).document();
        JsonNode root = parse(text).root();
        List<String> containers = listPointers(root, "").stream()
                .filter(pointer -> root.at(pointer).isContainer())
                .toList();
        String target = containers.get(random.nextInt(containers.size()));
        boolean array = root.at(target).isArray();
        String added = target + "/" + (array ? root.at(target).size() : "new");

        String longer = edit(text, e -> array ? e.append(target, ENTRY) : e.set(added, ENTRY));

        assertThat(parse(longer).at(added)).isEqualTo(JsonMappers.STRICT.valueToTree(ENTRY));
        assertThat(edit(longer, e -> e.remove(added))).isEqualTo(text);
    }

    @Property(tries = 2000, seed = "1")
    void settingAndRemovingChangeOnlyTheTarget(@ForAll long seed) {
        Random random = new Random(seed);
        String text = new RandomJson(random).document();
        List<String> pointers = listPointers(parse(text).root(), "");
        String target = pointers.get(random.nextInt(pointers.size()));
        JsonSpan span = JsonSpan.buildIndex(text).findNearest(JsonPointer.compile(target));

        assertThat(edit(text, e -> e.set(target, "changed")))
                .isEqualTo(text.substring(0, span.start()) + "\"changed\"" + text.substring(span.end()));
        if (!target.isEmpty()) {
            String expected = text.substring(0, span.head()) + text.substring(span.end());
            assertThat(edit(text, e -> e.remove(target)).replaceAll("[\\s,]", ""))
                    .isEqualTo(expected.replaceAll("[\\s,]", ""));
        }
    }

    private static List<String> listPointers(JsonNode node, String pointer) {
        List<String> all = new ArrayList<>(List.of(pointer));
        node.properties()
                .forEach(e -> all.addAll(listPointers(e.getValue(), JsonDocument.pointer(pointer, e.getKey()))));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            all.addAll(listPointers(node.get(i), pointer + "/" + i));
        }
        return all;
    }

    private static JsonDocument parse(String text) {
        return JsonDocument.parseLenient(TextFile.of(FILE, text));
    }

    private static String edit(String text, UnaryOperator<JsonEdit> steps) {
        return steps.apply(parse(text).edit()).plan().text(FILE).orElseThrow();
    }

    /** JSON in layouts that people and programs produce, and in some that they should not. */
    private static final class RandomJson {
        private final Random random;
        private final String lineEnd;
        private final boolean comments;

        RandomJson(Random random) {
            this.random = random;
            this.lineEnd = pick("\n", "\r\n");
            this.comments = random.nextBoolean();
        }

        String document() {
            return container(0) + pick("", lineEnd);
        }

        private String container(int depth) {
            boolean object = random.nextBoolean();
            String usual = pick("", " ", lineEnd + "  ".repeat(depth + 1), lineEnd + "\t");
            StringBuilder text = new StringBuilder(object ? "{" : "[");
            for (int left = random.nextInt(4); left > 0; left--) {
                text.append(random.nextInt(4) == 0 ? gap() : usual);
                text.append(object ? "\"" + pick("k", "a/b~", "😀", "") + left + "\":" + pick("", " ") : "");
                text.append(
                        depth < 3 && random.nextBoolean()
                                ? container(depth + 1)
                                : pick("1.10", "-2e3", "null", "true", "\"http://x, \\\"\\u00e9\""));
                text.append(random.nextInt(8) == 0 ? gap() : "");
                text.append(left > 1 || (comments && random.nextInt(4) == 0) ? "," : "");
            }
            return text + gap() + (object ? "}" : "]");
        }

        private String gap() {
            return comments && random.nextInt(3) == 0
                    ? pick(" // a, \"b" + lineEnd, "/* ] */", lineEnd + "// c" + lineEnd + " ")
                    : pick("", " ", lineEnd, lineEnd + lineEnd + "  ");
        }

        private String pick(String... choices) {
            return choices[random.nextInt(choices.length)];
        }
    }
}
