package dev.hookbeans.install.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.relay.internal.EventSubscription;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginEntryFactoryTests {

    @Test
    void replacesExportedEntriesInPlaceAndPreservesOthers(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("hooks.json"), """
                {"hooks": {
                  "PreToolUse": [
                    {"hooks": [{"type": "command", "command": "stale # hookbeans:guard"}]},
                    {"hooks": [{"type": "command", "command": "other # hookbeans:guard-2"}]}],
                  "Stop": [{"hooks": [
                    {"type": "command", "command": "stale # hookbeans:guard"},
                    {"type": "command", "command": "mine"}]}]}}
                """);
        ApplicationDescriptor.LaunchOptions launch = ApplicationDescriptor.LaunchOptions.of(List.of(), List.of());
        List<EventSubscription> subscriptions = List.of(new EventSubscription("PreToolUse", "Bash", true, 10));
        var entries = new PluginEntryFactory(
                new ApplicationDescriptor("guard", "Main", directory, launch, subscriptions, List.of()), "2.0");

        assertThat(entries.planEntries(file).text(file).orElseThrow())
                .containsSubsequence("plugin-2.0", "other # hookbeans:guard-2", "mine")
                .doesNotContain("stale");
    }
}
