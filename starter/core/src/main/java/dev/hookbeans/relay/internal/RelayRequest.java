package dev.hookbeans.relay.internal;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** One event as a relay sent it. {@link RelayProtocol} lists the fields. */
@SuppressWarnings("ArrayRecordComponent") // Up to 16 MiB, never copied or compared.
public record RelayRequest(Map<String, String> fields, byte[] payload) {

    static final String VARIABLE_PREFIX = "env.";

    /** The calling session's {@code PATH}, {@code JAVA_HOME}, declared variables and others. Unset ones are empty. */
    public Map<String, String> getSessionVariables() {
        Map<String, String> variables = new HashMap<>();
        fields.forEach((name, value) -> {
            if (name.startsWith(VARIABLE_PREFIX)) {
                variables.put(name.substring(VARIABLE_PREFIX.length()), value);
            }
        });
        return variables;
    }

    /** How long the caller waits for the response. */
    public Duration getTimeout() {
        return Duration.ofSeconds(Long.parseLong(fields.getOrDefault("seconds", "60")));
    }

    /** Omits the fields, which hold secrets. */
    @Override
    public String toString() {
        return "RelayRequest[" + payload.length + " bytes]";
    }
}
