package dev.hookbeans.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatcherTests {

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            '';                 Bash;               true
            *;                  Bash;               true
            Bash|Read;          Read;               true
            Bash,Read;          Read;               true
            Bash, Read;         Read;               true
            bash;               Bash;               false
            Edit;               NotebookEdit;       false
            Edit.*;             NotebookEdit;       true
            mcp__my-demo__echo; mcp__my-demo__echo; true
            mcp__my-demo;       mcp__my-demo__echo; false
            Bash Read;          Bash;               false
            Bash.*,Read;        Read;               false
            (;                  (;                  false
            *Edit;              Edit;               false
            (?i)bash;           Bash;               false
            Bash(echo *);       Bash;               false
            Task;               Agent;              true
            ^Task$;             Agent;              true
            """)
    void matchesLikeClaudeCode(String matcher, String tool, boolean matches) {
        assertThat(Matcher.of(matcher).matches(tool)).isEqualTo(matches);
    }

    @Test
    void unionAndDifferenceFollowSetSemantics() {
        List<Matcher> matchers = List.of("", "Bash", "Edit|Write", "Edit.*", "^mcp__", "Read|^Web").stream()
                .map(Matcher::of)
                .toList();
        for (Matcher one : matchers) {
            for (Matcher other : matchers) {
                for (String tool : List.of("Bash", "BashOutput", "Edit", "NotebookEdit", "mcp__a__Read", "WebFetch")) {
                    assertThat(Matcher.anyOf(List.of(one, other)).matches(tool))
                            .as("%s or %s on %s", one, other, tool)
                            .isEqualTo(one.matches(tool) || other.matches(tool));
                    assertThat(one.without(other)
                                    .filter(rest -> rest.matches(tool))
                                    .isPresent())
                            .as("%s without %s on %s", one, other, tool)
                            .isEqualTo(one.matches(tool) && !other.matches(tool));
                }
            }
        }
    }
}
