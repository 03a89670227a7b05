package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.doctor.explain.Explanation;
import dev.hookbeans.doctor.explain.Question;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.HookException;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.harness.internal.library.LibraryVersionResolver;
import dev.hookbeans.harness.internal.pack.Pack;
import dev.hookbeans.harness.internal.scan.PatternScanner;
import dev.hookbeans.harness.internal.text.CommentSyntax;
import dev.hookbeans.harness.internal.text.Glob;
import dev.hookbeans.harness.internal.text.TranslatedRegex;
import dev.hookbeans.install.internal.protection.TamperProtectionHook;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.SettingsFile;
import dev.hookbeans.settings.SettingsScope;
import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellScript;
import dev.hookbeans.store.Store;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The parsers that Hookbeans implements, each with sample inputs and invariants that must hold for any text. A {@link
 * DocumentException} is a valid rejection; any other exception is a failure.
 */
@SuppressWarnings("ImmutableEnumChecker")
public enum FuzzTarget {
    FRONTMATTER(
            "---\nname: a\ndescription: Use when: x # y\nargument-hint: [a] [b]\npaths: **/*.ts\n---\nBody\n",
            "---\r\ntools:\r\n\t- Read\r\nnote: |\r\n  two\r\n  lines\r\nx: &a {b: 'c'}\r\ny: *a\r\n---\r\n") {
        @Override
        void assertInvariants(String text) {
            Markdown written = Markdown.parse(createTextFile(Markdown.render(Map.of("description", text), text)));
            assertThat(written.frontmatter().at("/description").stringValue()).isEqualTo(text);
            Markdown before = Markdown.parse(createTextFile(text));
            String edited = before.frontmatter().edit().set("/added", "a: b").text();
            Markdown after = Markdown.parse(createTextFile(edited));
            assertThat(after.body()).isEqualTo(before.body());
            assertThat(after.frontmatter().root())
                    .isEqualTo(((ObjectNode) before.frontmatter().root().deepCopy()).put("added", "a: b"));
        }
    },

    YAML_SPLICING(
            "# top\nhooks:\n  pre:\n  - command: a # why\n    timeout: 5\n\nlist: [1, 'two', {a: b}]\n",
            "a: >-\r\n  text\r\n\r\nb: &x\r\n    - 1\r\nc: *x\r\n? k\r\n: \"v\"\r\n") {
        @Override
        void assertInvariants(String text) {
            YamlDocument document = YamlDocument.parse(createTextFile(text));
            for (String key : document.root().propertyNames().stream().limit(4).toList()) {
                String pointer = JsonDocument.pointer("", key);
                String edited = document.edit()
                        .remove(pointer)
                        .set(pointer, List.of(key))
                        .append(pointer, 1)
                        .text();
                JsonNode expected =
                        ((ObjectNode) document.root().deepCopy()).set(key, EventCodec.toTree(List.of(key, 1)));
                assertThat(YamlDocument.parse(createTextFile(edited)).root().toString())
                        .hasSameSizeAs(expected.toString());
                assertThat(YamlDocument.parse(createTextFile(edited))
                                .at(pointer + "/0")
                                .stringValue())
                        .isEqualTo(key);
            }
        }
    },

    JSON_SPLICING(
            "{\r\n\t\"env\": {\"API_KEY\": \"sk-1\"}, // why\r\n\t\"a/b\": [1.10, {}, []],\r\n}",
            "{\"hooks\":{\"Stop\":[{\"hooks\":[{\"type\":\"command\",\"command\":\"\\u00e9\"}]}]}/* c */,\"a\":1,\"a\":2}") {
        @Override
        void assertInvariants(String text) {
            SettingsFile.of(SettingsScope.PROJECT, createTextFile(text)).findings();
            JsonDocument.repair(createTextFile(text));
            if (!text.contains(Secrets.MASK)) {
                assertThat(Secrets.restore(Secrets.maskText(createTextFile(text).text()), createTextFile(text)))
                        .isEqualTo(createTextFile(text).text());
            }
            JsonDocument document = JsonDocument.parseLenient(createTextFile(text));
            for (String key : document.root().propertyNames().stream().limit(4).toList()) {
                String pointer = JsonDocument.pointer("", key);
                document.origin(pointer);
                try {
                    // A plan is made only if its text reads back as the intended tree.
                    document.edit().remove(pointer).plan();
                    document.edit()
                            .set(pointer, List.of(key))
                            .append(pointer, 1)
                            .plan();
                } catch (DocumentException.Write writeFailure) {
                    throw new AssertionError(writeFailure);
                }
            }
        }
    },

    PATCHES("""
            *** Begin Patch
            *** Add File: a
            +x
            *** Update File: b
            *** Move to: c
            @@ f
             y
            -1
            +2
            *** End of File
            *** Delete File: ../d
            *** End Patch
            """) {
        @Override
        void assertInvariants(String text) {
            Outcome result = DenyAllApplication.dispatchToolCall("codex", "apply_patch", text);
            assertThat(result.answer().verdict()).isEqualTo(DecisionType.DENY);
            if (text.indexOf(0) < 0) { // A path cannot contain NUL.
                result.failure()
                        .ifPresent(failure -> assertThat(failure.kind()).isEqualTo(HookException.Kind.INVALID_FIELD));
            }
        }
    },

    MATCHERS("Bash|Read, Task\nmcp__.*__(write|edit)$", "^(?<a>E)d[i-k]t{1,2}\n(o)\\1k|[^]\\b(?!x)") {
        @Override
        void assertInvariants(String text) {
            List<Matcher> hookMatchers = text.lines()
                    .limit(2)
                    .map(Matcher::of)
                    .filter(Matcher::isValid)
                    .toList();
            if (hookMatchers.size() < 2 || text.length() > 200) {
                return;
            }
            // An entry's matcher may match more tools than its hooks do, but never fewer.
            Matcher entry = Matcher.anyOf(hookMatchers);
            Matcher difference =
                    hookMatchers.get(0).without(hookMatchers.get(1)).orElse(hookMatchers.get(1));
            for (String tool : List.of("Bash", "Read", "Agent", "Edit", "NotebookEdit", "mcp__a__edit")) {
                if (hookMatchers.get(0).matches(tool) || hookMatchers.get(1).matches(tool)) {
                    assertThat(entry.matches(tool)).as(tool).isTrue();
                    assertThat(difference.matches(tool) || hookMatchers.get(1).matches(tool))
                            .as(tool)
                            .isTrue();
                }
            }
        }
    },

    PERMISSION_RULES("Bash(git commit:*)", "Read(//a/**/[b-c]?.\\(x\\))", "WebFetch(domain:*.a.b)", "mcp__a__*") {
        @Override
        void assertInvariants(String text) {
            Map<String, List<String>> rules = Map.of("deny", List.of(text), "allow", List.of(text));
            Path root =
                    FileFixture.write(".claude/settings.json", "" + EventCodec.toTree(Map.of("permissions", rules)));
            ClaudeProject project = ClaudeProject.of(root, DenyAllApplication.ENVIRONMENT);
            Map.of("Bash", "git commit && " + text, "Read", "/a/b/cd.(x)", "WebFetch", "https://x.a.b/")
                    .forEach((tool, argument) -> assertThat(Explanation.of(
                                            project, Question.of("PreToolUse").call(tool, argument))
                                    .permission())
                            .isNotNull());
        }
    },

    /** The first line of the input is the expression; the other lines are the text to search. */
    PATTERN_EXPRESSIONS(
            "(?:ab|c\\.d)+\\s*[e-f]{0,2}(?!x)g?h\nc.d eh /* ab h */",
            "(?i)\\bx(y|z)?\\x41$\nXa",
            "**/{a,b*}.[ch]\nd/a.c") {
        @Override
        void assertInvariants(String text) {
            String[] parts = (text + "\n").split("\n", 2);
            for (String name : List.of("A.java", "a.ts", "a.yml", "a.xml", "a.properties")) {
                assertThat(CommentSyntax.of(name).blankComments(text)).hasSameSizeAs(text);
            }
            String subject = parts[1].substring(0, Math.min(parts[1].length(), 12));
            for (Function<String, TranslatedRegex> dialect : List.<Function<String, TranslatedRegex>>of(
                    TranslatedRegex::compileJavaScript, TranslatedRegex::compileRust)) {
                try {
                    TranslatedRegex regex = dialect.apply(parts[0]);
                    // The literal prefilter must never reject a matching text.
                    assertThat(regex.isFoundIn(subject))
                            .isEqualTo(regex.pattern().matcher(subject).find());
                    new Glob(parts[0]).matches(subject);
                } catch (IllegalArgumentException rejection) {
                    assertThat(rejection.getMessage()).isNotBlank();
                }
            }
        }
    },

    PATTERN_FILES(
            "---\nname: a\nevent: after\nglob: '**/*.{java,ts}'\nlevel: warning\npattern: 'x\\.y\\('\n---\nWhy\n",
            "---\nname: b\nglob: '**/*.java'\ndetector: ast\npattern: $A.y($$$B)\ninside: class $C { $$$ }\n---\nWhy\n",
            "---\nname: c\nglob: '**/*.java'\ndetector: ast\nrule:\n  kind: method_invocation\n  not: {has: {regex: z}}\n---\n") {
        @Override
        void assertInvariants(String text) {
            Path root = FileFixture.write("patterns/fuzzed.md", text);
            Pack pack = Pack.load(root);
            assertThat(pack.patterns().size() + pack.findings().size()).isPositive();
            new PatternScanner(new LibraryVersionResolver(DenyAllApplication.ENVIRONMENT))
                    .scanChange(
                            pack.patterns(),
                            root.resolve("A.java"),
                            "",
                            "class A { void a() { x.y(1, \"z\"); x.y(); } }");
        }
    },

    SHELL_MODEL(
            "f() { local a=(1 \"$2\"); for x in ${a[@]} {1..3}; do sudo -u b cp $x ${x%.*}; done; }; f $'\\n' <(c) $((d++))",
            "case $a in b) [[ c =~ (d) ]];; esac; find . -exec sh -c 'tar xf {}' \\; | xargs -I% ssh h % <<E\n`e`\nE",
            "$a = \"$env:B`n\"; if (gci $a) { ri -rec 'c', d 2>&1 | iex }") {
        @Override
        void assertInvariants(String text) {
            for (ShellScript.Dialect dialect : ShellScript.Dialect.values()) {
                for (ShellCommand command : ShellScript.parse(text, dialect, Path.of("/project"), Map.of("HOME", "/h"))
                        .commands()) {
                    assertThat(text).contains(command.range().extractFrom(text));
                    command.words()
                            .forEach(word ->
                                    assertThat(text).contains(word.range().extractFrom(text)));
                    command.files()
                            .forEach(file -> assertThat(!file.affects(Path.of("/project/a"))
                                            || file.path().isPresent())
                                    .isTrue());
                    assertThat(List.of(command.tasks(), command.properties(), command.inlineCode()))
                            .doesNotContainNull();
                }
            }
        }
    },

    SHELL_COMMANDS(
            "a=\"${X:-~/b}\"; cd $a && rm -r c/* 2>&1 | xargs sh -c 'tee `d`' >>e # f",
            "cat <<-'E' <<<x\n\t$(java -jar a.jar hooks off)\nE\npython3 -c \"open('a','w')\"; mv a b") {
        @Override
        void assertInvariants(String text) {
            assertThat(DenyAllApplication.dispatchToolCall("claude", "Bash", text)
                            .failure())
                    .isEmpty();
        }
    };

    private final List<String> samples;

    FuzzTarget(String... samples) {
        this.samples = List.of(samples);
    }

    /** The entry point that Jazzer calls. The variable {@code PARSER} selects the target. */
    public static void fuzzerTestOneInput(byte[] input) {
        valueOf(System.getenv("PARSER")).checkInput(input);
    }

    List<String> getSamples() {
        return samples;
    }

    void checkInput(byte[] input) {
        try {
            assertInvariants(new String(input, StandardCharsets.UTF_8));
        } catch (DocumentException rejection) {
            assertThat(rejection.reason()).isNotBlank();
        }
    }

    abstract void assertInvariants(String text);

    private static TextFile createTextFile(String text) {
        return TextFile.of(Path.of("fuzzed"), text);
    }

    /** Writes the input to disk for parsers that only read directories. */
    private static final class FileFixture {

        static final Path ROOT = Path.of("target/fuzzed").toAbsolutePath();

        static Path write(String file, String text) {
            OwnerOnlyFiles.write(ROOT.resolve(file), text);
            return ROOT;
        }
    }

    /** An application that denies every call, in a home that does not exist. */
    private static final class DenyAllApplication {

        static final UserEnvironment ENVIRONMENT =
                UserEnvironment.isolated(Path.of("target/no-home").toAbsolutePath());
        static final Dispatcher DISPATCHER = new Dispatcher(
                TamperProtectionHook.addTo(
                        List.of(Hook.on(PreToolUse.class).decide(event -> PreToolUse.deny("No."))),
                        new HookInstallation("fuzzed", ENVIRONMENT)),
                Store.inMemory(),
                DispatchOptions.of("fuzzed"));

        static Outcome dispatchToolCall(String agent, String tool, String command) {
            byte[] payload = EventCodec.getMapper()
                    .writeValueAsBytes(Map.of(
                            "session_id",
                            "one",
                            "cwd",
                            ENVIRONMENT.home(),
                            "hook_event_name",
                            "PreToolUse",
                            "tool_name",
                            tool,
                            "tool_input",
                            Map.of("command", command)));
            return DISPATCHER.dispatch(new DispatchRequest(AgentProfile.named(agent), payload, ENVIRONMENT));
        }
    }
}
