package dev.hookbeans.harness.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RegexLiteralsTests {

    @Test
    void prefilterNeverRejectsMatchingText() {
        String[] atoms = {
            "abc", "cab", "a", "b?", "c*", "(", "(?:", "(?!", "(?<=", ")", ")?", "){0,2}", ")+", "|", "[ab]", "\\.",
            "\\w", "^"
        };
        Random random = new Random(1);
        int rejectedCount = 0;
        for (int round = 0; round < 20_000; round++) {
            String source = random.ints(1 + random.nextInt(6), 0, atoms.length)
                    .mapToObj(index -> atoms[index])
                    .collect(Collectors.joining());
            String text = random.ints(3, 0, 3)
                    .mapToObj(index -> atoms[index])
                    .collect(Collectors.joining(round % 2 == 0 ? "" : "."));
            try {
                TranslatedRegex regex = TranslatedRegex.compileJavaScript(source);
                if (!regex.prefilter().isSatisfiedBy(new SourceText("", text))) {
                    assertThat(regex.isFoundIn(text))
                            .as("%s in %s", source, text)
                            .isFalse();
                    rejectedCount++;
                }
            } catch (IllegalArgumentException unbalanced) {
                assertThat(unbalanced).hasMessageContaining("is not a regular expression");
            }
        }
        assertThat(rejectedCount).isGreaterThan(500);
    }
}
