package dev.hookbeans.harness.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommentSyntaxTests {

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            A.java;       a /* b */ c // d;          a c
            A.java;       "//" + '"' // d;           "//" + '"'
            A.java;       x = \"""a " // b\""" // c; x = \"""a " // b\"""
            a.ts;         `//` /a\\// // d;          `//` /a\\//
            a.tsx;        it's // d;                 it's
            a.yml;        url: https://a#b # d;      url: https://a#b
            a.properties; ~ ! d~;                    ~~
            a.properties; a=b # c;                   a=b # c
            pom.xml;      <a>//</a><!-- d -->;       <a>//</a>
            """)
    void blanksCommentsByFileType(String name, String text, String code) {
        String blanked = new SourceText(name, text).getTextWithoutComments();

        assertThat(blanked).hasSameSizeAs(text);
        assertThat(blanked.replaceAll(" +", " ").strip()).isEqualTo(code);
    }
}
