package dev.hookbeans.harness.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTests {

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            **/*.java;               A.java;                        true
            **/*.java;               .claude/worktrees/w/A.java;    true
            *.java;                  src/A.java;                    false
            ./src/**;                src/a/b.ts;                    true
            src/**/b.ts;             src/b.ts;                      true
            **/*.{ts,tsx};           a/b.tsx;                       true
            **/!(*.gen).{ts,tsx};    a/b.ts;                        true
            **/!(*.gen).{ts,tsx};    a/b.gen.ts;                    false
            **/*.@(test|spec).ts;    a.spec.ts;                     true
            **/+(a|b)?(c).ts;        abac.ts;                       true
            {src,lib/{a,b}}/*;       lib/b/x;                       true
            [!a-c]?.js;              d1.js;                         true
            [!a-c]?.js;              b1.js;                         false
            !**/*.md;                a.md;                          false
            app/(shop)/*.ts;         app/(shop)/a.ts;               true
            a{b.ts;                  a{b.ts;                        true
            """)
    void matchesPathsLikePicomatch(String glob, String path, boolean matches) {
        assertThat(new Glob(glob).matches(path)).isEqualTo(matches);
    }
}
