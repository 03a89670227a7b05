package dev.hookbeans.document;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.document.MergeConflict.Side;
import dev.hookbeans.document.internal.JsonMappers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class DocumentMergeTests {

    private static final Path JSON = Path.of("settings.json");
    private static final Path MARKDOWN = Path.of("SKILL.md");

    private static DocumentMerge merge(Path path, String base, String edited, String current) {
        return DocumentMerge.of(TextFile.of(path, base), edited, TextFile.of(path, current), Map.of());
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'p':{'allow':['a']}} | {'p':{'allow':['a'],'deny':['m']}} | {'p':{'deny':['t'],'allow':['a']}} | {'p':{'deny':['t','m'],'allow':['a']}}
            {'allow':['a']} | {'allow':['a','m']} | {'allow':['a','t']} | {'allow':['a','t','m']}
            {'allow':['a']} | {} | {'allow':['a','t']} | {'allow':['t']}
            {'allow':['a','b']} | {'allow':['b','a']} | {'allow':['b']} | {'allow':['b']}
            {'env':{'A':'1'}} | {} | {'env':{'A':'1','B':'2'}} | {'env':{'B':'2'}}
            `` | {'a':1} | {'b':2} | {'b':2,'a':1}
            {'h':[{'a':1,'b':1}]} | {'h':[{'a':2,'b':1}]} | {'h':[{'a':1,'b':2}]} | {'h':[{'a':2,'b':2}]}
            """)
    void mergesByKeyAndElement(String base, String edited, String current, String expected) {
        assertThat(merge(JSON, json(base), json(edited), json(current)))
                .isEqualTo(new DocumentMerge(json(expected), List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'model':'a'} | {'model':'b'} | {'model':'c'} | /model
            {'s':{'x':{'c':1}}} | {'s':{}} | {'s':{'x':{'c':1,'d':2}}} | /s/x
            {'args':['a']} | {'args':['a','b']} | {'args':['a','c']} | /args
            {'h':[{'a':1},{'b':1}]} | {'h':[{'b':2}]} | {'h':[{'a':2},{'b':1}]} | /h
            {'a':1} | {'a':2} | {'a':1, | the whole file
            {'a':1} | {'a':2 /* why */} | {'a':1,'b':1} | the whole file
            """)
    void reportsConflictAndKeepsCurrentText(String base, String edited, String current, String location) {
        DocumentMerge merge = merge(JSON, json(base), json(edited), json(current));
        assertThat(merge.conflicts()).map(MergeConflict::location).containsExactly(location);
        assertThat(merge.text()).isEqualTo(json(current));
    }

    @Test
    void choiceDoesNotApplyToSecretThatChangedAgain() {
        String template = json("{'env':{'API_KEY':'%s'}}");
        TextFile base = TextFile.of(JSON, template.formatted("first-secret"));
        String edited = template.formatted("edited-secret");
        MergeConflict conflict = merge(JSON, base.text(), edited, template.formatted("second-secret"))
                .conflicts()
                .getFirst();
        assertThat(conflict.toString()).doesNotContain("-secret");
        TextFile changedAgain = TextFile.of(JSON, template.formatted("third-secret"));
        assertThat(DocumentMerge.of(base, edited, changedAgain, Map.of(conflict, Side.EDITED))
                        .conflicts())
                .hasSize(1);
    }

    @Test
    void mergesBodyByLineAndNamesConflictingLine() {
        DocumentMerge merge =
                merge(MARKDOWN, "---\na: 1\n---\nx\n\ny\n", "---\na: 1\n---\nX\n\nm\n", "---\na: 2\n---\nx\n\nt\n");
        assertThat(merge.text()).isEqualTo("---\na: 2\n---\nX\n\nt\n");
        assertThat(merge.conflicts()).map(MergeConflict::location).containsExactly("line 6");
    }

    @Test
    void masksConflictingLineByItsContext() {
        String template = "a: 1\nb: 2\nenv:\n  FIRST: x1\n  NAME: %s\n";
        DocumentMerge merge = merge(
                Path.of("config.yaml"),
                template.formatted("one"),
                "added: 0\n" + template.formatted("two"),
                template.formatted("three"));
        MergeConflict conflict = merge.conflicts().getFirst();
        assertThat(conflict.edited()).contains("  NAME: ********\n");
        assertThat(conflict.current()).contains("  NAME: ********\n");
    }

    @Property(tries = 400, seed = "1")
    void keepsBothSidesOrReportsConflict(@ForAll long seed, @ForAll boolean frontmatter) {
        Random random = new Random(seed);
        Path path = frontmatter ? MARKDOWN : JSON;
        ObjectNode base = mutate(mutate(JsonMappers.STRICT.createObjectNode(), random), random);
        ObjectNode edited = mutate(base, random);
        ObjectNode current = mutate(base, random);
        TextFile baseFile = TextFile.of(path, render(base, frontmatter, random));
        TextFile currentFile = TextFile.of(path, render(current, frontmatter, random));
        String editedText = render(edited, frontmatter, random);

        List<MergeConflict> conflicts =
                DocumentMerge.of(baseFile, editedText, currentFile, Map.of()).conflicts();
        Side side = random.nextBoolean() ? Side.EDITED : Side.CURRENT;
        DocumentMerge resolved = DocumentMerge.of(
                baseFile, editedText, currentFile, conflicts.stream().collect(Collectors.toMap(c -> c, _ -> side)));
        TextFile result = TextFile.of(path, resolved.text());
        Map<String, String> actual = flatten(
                frontmatter
                        ? Markdown.parse(result).frontmatter().root()
                        : JsonDocument.parse(result).root());

        Map<String, String> baseValues = flatten(base);
        Map<String, String> editedValues = flatten(edited);
        Map<String, String> currentValues = flatten(current);
        Set<String> keys = new HashSet<>();
        List.of(baseValues, editedValues, currentValues, actual).forEach(values -> keys.addAll(values.keySet()));
        Set<String> expectedConflicts = new HashSet<>();
        for (String key : keys) {
            boolean editedChanged = !Objects.equals(editedValues.get(key), baseValues.get(key));
            boolean currentChanged = !Objects.equals(currentValues.get(key), baseValues.get(key));
            if (editedChanged && currentChanged && !Objects.equals(editedValues.get(key), currentValues.get(key))) {
                expectedConflicts.add(key);
            }
            boolean editedWins = expectedConflicts.contains(key) ? side == Side.EDITED : editedChanged;
            assertThat(actual.get(key)).as(key).isEqualTo((editedWins ? editedValues : currentValues).get(key));
        }
        assertThat(conflicts).map(MergeConflict::location).containsExactlyInAnyOrderElementsOf(expectedConflicts);
        assertThat(resolved.conflicts()).isEmpty();
        assertThat(frontmatter ? List.of() : JsonDocument.parse(result).duplicates())
                .isEmpty();
    }

    /** Sets and removes values, and adds, removes and reorders list elements, at two depths. */
    private static ObjectNode mutate(ObjectNode original, Random random) {
        ObjectNode tree = original.deepCopy();
        for (int step = random.nextInt(6); step >= 0; step--) {
            ObjectNode parent = random.nextBoolean() ? tree : tree.withObjectProperty("section");
            String key = "key" + random.nextInt(3);
            String value = "value" + random.nextInt(5);
            switch (random.nextInt(5)) {
                case 0, 1 -> parent.put(key, value);
                case 2 -> parent.remove(key);
                default -> {
                    String name = "list" + random.nextInt(2);
                    List<String> elements = new ArrayList<>(parent.path(name)
                            .valueStream()
                            .map(JsonNode::asString)
                            .toList());
                    if (!elements.remove(value)) {
                        elements.add(value);
                    }
                    Collections.rotate(elements, random.nextInt(2));
                    elements.forEach(parent.putArray(name)::add);
                }
            }
        }
        return tree;
    }

    private static String render(ObjectNode tree, boolean frontmatter, Random random) {
        if (frontmatter) {
            return Markdown.render(tree, "Body\n");
        }
        return random.nextInt(4) == 0 ? tree.toString() : tree.toPrettyString();
    }

    /** Each scalar by its pointer, and the occurrence count of each list element. */
    private static Map<String, String> flatten(JsonNode tree) {
        Map<String, String> values = new HashMap<>();
        tree.forEachEntry((key, value) -> {
            if (value.isObject()) {
                flatten(value).forEach((pointer, text) -> values.put("/" + key + pointer, text));
            } else if (value.isArray()) {
                value.forEach(element -> values.merge("/" + key + "/" + element, "+", String::concat));
            } else {
                values.put("/" + key, value.asString());
            }
        });
        return values;
    }
}
