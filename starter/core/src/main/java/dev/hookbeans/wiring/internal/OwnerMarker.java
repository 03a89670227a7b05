package dev.hookbeans.wiring.internal;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Text that identifies one owner's commands. It matches only whole words, so "x" does not match "x-2". */
public final class OwnerMarker {

    private final Pattern pattern;

    public OwnerMarker(String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException("The marker is blank.");
        }
        this.pattern = Pattern.compile("(?<![\\w-])" + Pattern.quote(text.strip()) + "(?![\\w.-])");
    }

    boolean isIn(String text) {
        return pattern.matcher(text).find();
    }

    /** Whether any command or URL field of {@code hook} contains the marker. */
    public boolean matchesHook(JsonNode hook) {
        String arguments = hook.path("args")
                .valueStream()
                .map(word -> " " + word.asString(""))
                .collect(Collectors.joining());
        return Stream.of("command", "commandWindows", "bash", "powershell", "url")
                .flatMap(field -> hook.path(field).stringValueOpt().stream())
                .anyMatch(command -> isIn(command + arguments));
    }
}
