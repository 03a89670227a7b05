package dev.hookbeans.command.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.dispatch.Outcome.HookExecution;
import dev.hookbeans.doctor.TextReport;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.event.Answer;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Runs the application's hooks on a temporary store, so that the real session state and journal do not change. */
final class TrialDispatcher implements AutoCloseable {

    private static final AgentProfile AGENT = AgentProfile.named("claude");

    private final Path storeDirectory;
    private final Store store;
    private final ConfigurableApplicationContext context;
    private final Dispatcher dispatcher;
    private final UserEnvironment environment;

    TrialDispatcher(HooksCommand command, Path project) throws IOException {
        environment = command.getInstallation().environment().with("CLAUDE_PROJECT_DIR", project.toString());
        // On disk, because an in-memory store would grow with the number of events.
        storeDirectory = Files.createTempDirectory("hookbeans-trial");
        store = Store.in(storeDirectory);
        // A post-processor also replaces a user-defined store, which connects only when it is used.
        BeanPostProcessor storeReplacer = new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String beanName) {
                return bean instanceof Store ? store : bean;
            }
        };
        try {
            context = command.getLauncher().start(Map.of("hookbeansStoreReplacer", storeReplacer));
        } catch (RuntimeException e) {
            deleteStore();
            throw e;
        }
        dispatcher = context.getBean(Dispatcher.class);
    }

    /** Returns a payload with the fields that every event has. */
    static ObjectNode createPayload(String event, String session, String workingDirectory, Path transcript) {
        return JsonMapper.shared()
                .createObjectNode()
                .put("hook_event_name", event)
                .put("session_id", session)
                .put("cwd", workingDirectory)
                .put("transcript_path", transcript.toString())
                .put("permission_mode", "default");
    }

    /** A transcript path at which there is no file, as at a session's first prompt. */
    Path getEmptyTranscript() {
        return storeDirectory.resolve("transcript.jsonl");
    }

    Outcome dispatch(ObjectNode payload) {
        return dispatcher.dispatch(
                new DispatchRequest(AGENT, JsonMapper.shared().writeValueAsBytes(payload), environment));
    }

    /** Returns the hook's answer, even if report-only mode suppressed it. */
    static Answer getIntendedAnswer(HookExecution execution) {
        return Objects.requireNonNullElse(execution.reported(), execution.answer());
    }

    /** Returns the failure, or else the reason, the context and the changed fields of the answer. */
    static String formatDetail(HookExecution execution) {
        if (execution.failure() != null) {
            return formatText("" + execution.failure().getMessage());
        }
        Answer answer = getIntendedAnswer(execution);
        return formatText(Stream.of(
                        Stream.ofNullable(answer.reason()),
                        answer.context().stream(),
                        answer.fields().values().stream().map(Objects::toString))
                .flatMap(texts -> texts)
                .collect(Collectors.joining(" ")));
    }

    /** Returns untrusted {@code text} as one line, with credentials masked. */
    static String formatText(String text) {
        return TextReport.stripControlCharacters(Secrets.mask(text));
    }

    @Override
    public void close() {
        try {
            context.close();
        } finally {
            deleteStore();
        }
    }

    private void deleteStore() {
        store.close();
        OwnerOnlyFiles.delete(storeDirectory);
    }
}
