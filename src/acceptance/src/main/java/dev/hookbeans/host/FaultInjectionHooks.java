package dev.hookbeans.host;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnNotification;
import dev.hookbeans.annotation.OnPostToolUse;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.OnStop;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.Stop;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.event.tool.BashResponse;
import dev.hookbeans.project.ClaudeProject;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.scheduling.annotation.Scheduled;

/** Injects the behavior that a marker in the shell command selects, such as {@code #throw} or {@code #hang}. */
@ClaudeHooks
class FaultInjectionHooks {

    private final ClaudeProject project;
    private final String build;

    @Value("${TICKETS_TOKEN:none}")
    private String ticketsToken = "";

    FaultInjectionHooks(ClaudeProject project, @Value("${host.build:first}") String build) {
        if (build.equals("broken") || Files.exists(HostApplication.HOME.resolve("fail-to-start"))) {
            throw new IllegalStateException("Asked not to start");
        }
        this.project = project;
        this.build = build;
    }

    @OnPreToolUse(timeout = "5s")
    PreToolUse.Decision checkCommand(BashInput bash, SessionState<Integer> calls)
            throws InterruptedException, IOException {
        System.out.println("Stray output from a bean");
        String command = bash.command();
        if (command.contains("#throw")) {
            throw new IllegalStateException("Cannot judge " + command);
        }
        if (command.contains("#hang")) {
            HostApplication.writeTrace("hanging", "");
            Thread.sleep(Long.MAX_VALUE);
        }
        if (command.contains("#count")) {
            return PreToolUse.deny("call " + calls.update(0, count -> count + 1) + " in " + project.root());
        }
        if (command.contains("#environment")) {
            HookCall call = HookCall.current().orElseThrow();
            return PreToolUse.deny("bean=%s getenv=%s call=%s plain=%s builder=%s"
                    .formatted(
                            ticketsToken,
                            System.getenv("TICKETS_TOKEN"),
                            call.environment().variables().get("TICKETS_TOKEN"),
                            readFirstLine(new ProcessBuilder("session-tool")),
                            readFirstLine(call.newProcessBuilder("session-tool"))));
        }
        if (command.contains("#variables")) {
            return PreToolUse.deny(new TreeSet<>(System.getenv().keySet()).toString());
        }
        return command.contains("#deny") ? PreToolUse.deny("Denied by the " + build + " build") : PreToolUse.pass();
    }

    private static String readFirstLine(ProcessBuilder command) throws IOException {
        try (BufferedReader output = command.start().inputReader()) {
            return String.valueOf(output.readLine());
        }
    }

    @OnPostToolUse
    PostToolUse.Decision redactOutput(BashResponse response) {
        return response.stdout().contains("hunter2")
                ? PostToolUse.replaceOutput(
                        response.withStdout(response.stdout().replace("hunter2", "[redacted]")))
                : PostToolUse.pass();
    }

    @OnNotification(timeout = "200ms")
    void blockForever() {
        new Semaphore(0).acquireUninterruptibly();
    }

    @OnStop
    Stop.Decision checkStop() {
        return Files.exists(project.root().resolve("never-stop")) ? Stop.block("Keep going") : Stop.pass();
    }

    /**
     * Writes a trace file when the scheduler runs. Declared on a hook bean, because the {@code hooks} commands
     * instantiate only those and their dependencies.
     */
    @Scheduled(fixedRate = 50)
    void writeSchedulerTrace() {
        HostApplication.writeTrace("scheduler", "");
    }
}
