package dev.hookbeans.sample.sourcehint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.HookRequest;
import dev.hookbeans.test.HookTester;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SourceHintTests {

    @AutoClose
    final HookTester hooks = HookTester.of(new SourceHint());

    @Test
    void namesSourceOfGeneratedFile() {
        hooks.project().write("target/Order.java", "// source: shop/order.proto\npackage shop;\n");

        assertThat(hooks.postToolUse().read("target/Order.java")).context().contains("edit shop/order.proto");
    }

    @Test
    void namesGrammarOfGeneratedParser() {
        HookRequest read = hooks.postToolUse().read("QueryParser.java");

        assertThat(read.withOutput("// Generated from Query.g4 by ANTLR 4.13.2"))
                .context()
                .contains("edit Query.g4");
    }

    @Test
    void otherFilesGetNoHint() {
        HookRequest read = hooks.postToolUse().read("App.java");

        assertThat(read.withOutput("class App {}")).isUntouched();
        assertThat(read.with("/tool_response/type", "image").without("/tool_response/file/content"))
                .isUntouched();
    }
}
