package dev.hookbeans.event;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares the records with the type declarations of the pinned Agent SDK, so that a new pin shows what it changes. */
class SdkTypesClientIT {

    private static final Pattern DECLARATION = Pattern.compile(
            "^(?:export )?(?:declare type|interface) (\\w+) (?:= )?(?:\\(?BaseHookInput & )?\\{(?:}|(.*?)^};?$)",
            Pattern.MULTILINE | Pattern.DOTALL);

    @Test
    void definesEverySdkEvent() throws IOException {
        assertThat(EventType.known().stream().map(type -> type.name() + "HookInput"))
                .containsExactlyInAnyOrderElementsOf(readTypes("sdk.d.ts", 4).keySet().stream()
                        .filter(name -> name.endsWith("HookInput") && !name.equals("BaseHookInput"))
                        .toList());
    }

    /** Each has an accessor on {@link HookEvent}. */
    @Test
    void coversEveryCommonField() throws IOException {
        assertThat(readTypes("sdk.d.ts", 4).get("BaseHookInput"))
                .containsExactlyInAnyOrder(
                        "session_id",
                        "transcript_path",
                        "cwd",
                        "session_root_dir",
                        "prompt_id",
                        "permission_mode",
                        "agent_id",
                        "agent_type",
                        "effort",
                        "model",
                        "context_window");
    }

    @ParameterizedTest
    @MethodSource("dev.hookbeans.event.EventType#known")
    void eventHasComponentForEachField(EventType event) throws IOException {
        Map<String, Set<String>> types = readTypes("sdk.d.ts", 4);
        Set<String> expected = new TreeSet<>(types.get(event.name() + "HookInput"));
        Set<String> actual = getFieldNames(event.eventClass());
        for (Set<String> fields : List.of(expected, actual)) {
            fields.removeAll(types.get("BaseHookInput"));
            fields.removeAll(List.of("hook_event_name", "envelope"));
        }

        assertThat(actual).isEqualTo(expected);
    }

    /** The last column lists the fields that only one side has; hooks read the SDK's through {@code toolInput()}. */
    @ParameterizedTest
    @CsvSource({
        "AgentInput, AgentInput, effort mode name team_name",
        "AskUserQuestionInput, AskUserQuestionInput, annotations metadata",
        "BashInput, BashInput, allowed_domains",
        "EditInput, FileEditInput, ''",
        "ExitPlanModeInput, ExitPlanModeInput, plan plan_file_path",
        "GlobInput, GlobInput, ''",
        "GrepInput, GrepInput, -a -b -c -n -o context offset",
        "MonitorInput, MonitorInput, ''",
        "NotebookEditInput, NotebookEditInput, ''",
        "ReadInput, FileReadInput, allow_large",
        "WebFetchInput, WebFetchInput, offset",
        "WebSearchInput, WebSearchInput, ''",
        "WriteInput, FileWriteInput, ''"
    })
    void typedToolDiffersOnlyByListedFields(String recordName, String sdkName, String expectedDifference)
            throws Exception {
        Set<String> sdkFields = readTypes("sdk-tools.d.ts", 2).get(sdkName);
        Set<String> recordFields = getFieldNames(Class.forName("dev.hookbeans.event.tool." + recordName));

        assertThat(Stream.concat(sdkFields.stream(), recordFields.stream())
                        .filter(field -> sdkFields.contains(field) != recordFields.contains(field))
                        .sorted()
                        .collect(Collectors.joining(" ")))
                .isEqualTo(expectedDifference);
    }

    /** A new tool may run a command or write a file: review it for the tables in events.md, then list it here. */
    @Test
    void everyToolWasReviewed() throws IOException {
        assertThat(readTypes("sdk-tools.d.ts", 2).keySet().stream()
                        .filter(name -> name.endsWith("Input"))
                        .map(name -> name.replaceFirst("Input$", "")))
                .containsExactlyInAnyOrder("""
                        Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList EnterPlanMode EnterWorktree
                        ExitPlanMode ExitWorktree FileEdit FileRead FileWrite Glob Grep ListMcpResources Mcp Monitor
                        NotebookEdit OfferChromeSetup Projects ProposeGoal ProposeSkills PushNotification
                        ReadMcpResource ReadMcpResourceDir ReadNotifications RefreshMcpTools RemoteTrigger
                        ReportFindings ScheduleWakeup ShowOnboardingRolePicker TaskCreate TaskGet TaskList TaskStop
                        TaskUpdate TodoWrite WebFetch WebSearch Workflow""".split("\\s+"));
    }

    /** The top-level fields of each object type, in snake case. The files are generated, with a fixed indentation. */
    private static Map<String, Set<String>> readTypes(String fileName, int indentWidth) throws IOException {
        String source = Files.readString(
                RepositoryFiles.resolveTool("claude/node_modules/@anthropic-ai/claude-agent-sdk/" + fileName));
        Pattern field = Pattern.compile("^ {" + indentWidth + "}\"?([\\w-]+)\"?\\??:", Pattern.MULTILINE);
        Map<String, Set<String>> types = new LinkedHashMap<>();
        DECLARATION
                .matcher(source)
                .results()
                .forEach(type -> types.put(
                        type.group(1),
                        field.matcher(type.group(2) == null ? "" : type.group(2))
                                .results()
                                .map(name -> EventCodec.toSnakeCase(name.group(1)))
                                .collect(Collectors.toSet())));
        return types;
    }

    private static Set<String> getFieldNames(Class<?> recordClass) {
        return Stream.of(recordClass.getRecordComponents())
                .map(component -> component.getAccessor().isAnnotationPresent(JsonProperty.class)
                        ? component
                                .getAccessor()
                                .getAnnotation(JsonProperty.class)
                                .value()
                        : component.getName())
                .map(EventCodec::toSnakeCase)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
