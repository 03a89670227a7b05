package dev.hookbeans.console.security;

import dev.hookbeans.console.cli.HookbeansCommand.ConsoleRequest;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Prints the sign-in URL at startup, and opens it in a browser in an interactive desktop session. */
@Component
class LoginUrlPrinter {

    private final SignInController signIn;
    private final ConsoleRequest request;

    LoginUrlPrinter(SignInController signIn, ConsoleRequest request) {
        this.signIn = signIn;
        this.request = request;
    }

    @EventListener(ApplicationReadyEvent.class)
    void printLoginUrl() {
        System.out.printf(
                "%nThe Hookbeans console is open on %s%n%n    %s%n%n", request.directory(), signIn.getLoginUrl());
        System.out.println("Keep this link to yourself: it signs you in. Ctrl+C closes the console.");
        if (request.openBrowser() && isDesktopTerminal()) {
            openBrowser(signIn.createSingleUseUrl());
        }
    }

    @SuppressWarnings(
            "SystemConsoleNull") // If System.console() is non-null without a terminal, the only effect is a browser
    // tab.
    private boolean isDesktopTerminal() {
        Map<String, String> variables = request.environment().variables();
        return System.console() != null
                && switch (request.environment().os()) {
                    case LINUX -> variables.containsKey("DISPLAY") || variables.containsKey("WAYLAND_DISPLAY");
                    case MACOS, WINDOWS -> !variables.containsKey("SSH_CONNECTION");
                };
    }

    private void openBrowser(String link) {
        List<String> command = switch (request.environment().os()) {
            case LINUX -> List.of("xdg-open", link);
            case MACOS -> List.of("open", link);
            case WINDOWS -> List.of("rundll32", "url.dll,FileProtocolHandler", link);
        };
        try {
            new ProcessBuilder(command)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
        } catch (IOException _) {
            // The URL has already been printed.
        }
    }
}
