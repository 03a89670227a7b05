package dev.hookbeans.daemon.internal;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class BashRelayScriptTests extends RelayScriptScenarios {

    /** In bash 3.2, {@code read} has no {@code -N} and returns 1 after a timeout. */
    @BeforeEach
    void emulateReadOfBash32() throws IOException {
        editFile("relay", "LC_ALL=C\n", "$0read() { builtin read \"\\$@\" || return 1; }\n");
        editFile("relay", "exactly=\\(-N\\)", "exactly=(-d '' -n)");
    }

    @Override
    List<String> createRelayCommand() {
        return List.of("/bin/bash", "-p", application.getRelayScript().toString());
    }

    @Override
    void shortenStartTimeout() throws IOException {
        editFile("application", "start_seconds=45", "start_seconds=1");
    }
}
