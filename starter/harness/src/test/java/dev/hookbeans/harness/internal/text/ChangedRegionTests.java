package dev.hookbeans.harness.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangedRegionTests {

    @ParameterizedTest
    @CsvSource(textBlock = """
            a/b/c,      a/x/b/c,        x
            a/b/c,      a/c,            ''
            a/b/c/d,    x/b/c/y,        x/y
            a/b,        a/b/b,          b
            import ab,  import abc,     import abc
            a/b,        '  a/  b',      ''
            a/b/a,      a/a/b/a/,       a
            """)
    void findsAddedLines(String before, String after, String expected) {
        String text = after.replace("/", "\r\n");

        assertThat(ChangedRegion.between(before.replace("/", "\n"), text).findAddedLines().stream()
                        .map(range -> text.substring(range.start(), range.end()))
                        .collect(Collectors.joining("/")))
                .isEqualTo(expected);
    }
}
