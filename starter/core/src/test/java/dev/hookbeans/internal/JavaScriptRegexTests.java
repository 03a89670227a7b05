package dev.hookbeans.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JavaScriptRegexTests {

    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            a{b a{b true
            a{2} aa true
            a[^]b a-b true
            a[] a false
            [[a] [ true
            [a&&b] & true
            \\Qa.\\E QaxE true
            \\Aa Aa true
            \\pL pL true
            (?<a_b>x)\\k<a_b> xx true
            a+?b aab true
            \\x41\\u0042 AB true
            """)
    void matchesLikeJavaScript(String source, String text, boolean found) {
        assertThat(JavaScriptRegex.compile(source).matcher(text).find()).isEqualTo(found);
    }

    @ParameterizedTest
    @ValueSource(strings = {"(?i)a", "a*+", "a**", "(?>a)", "(", "*a", "[a"})
    void rejectsInvalidJavaScriptSyntax(String source) {
        assertThatExceptionOfType(PatternSyntaxException.class).isThrownBy(() -> JavaScriptRegex.compile(source));
    }
}
