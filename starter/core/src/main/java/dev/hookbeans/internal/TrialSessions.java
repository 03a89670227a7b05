package dev.hookbeans.internal;

import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Creates and recognizes the session ids of test events, as sent by {@code hooks try} and the console. */
public final class TrialSessions {

    private static final Pattern ID = Pattern.compile("trial-[0-9a-f]{8}");

    private TrialSessions() {}

    public static String createId() {
        return "trial-" + UUID.randomUUID().toString().substring(0, 8);
    }

    public static boolean isTrial(@Nullable String sessionId) {
        return sessionId != null && ID.matcher(sessionId).matches();
    }
}
