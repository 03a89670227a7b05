package dev.hookbeans.transcript;

import tools.jackson.databind.JsonNode;

/** The token counts of one model response, or of an entire session. */
public record TokenUsage(long input, long output, long cacheCreation, long cacheRead) {

    public static final TokenUsage NONE = new TokenUsage(0, 0, 0, 0);

    static TokenUsage of(JsonNode usage) {
        return new TokenUsage(
                usage.path("input_tokens").asLong(0),
                usage.path("output_tokens").asLong(0),
                usage.path("cache_creation_input_tokens").asLong(0),
                usage.path("cache_read_input_tokens").asLong(0));
    }

    public TokenUsage plus(TokenUsage other) {
        return new TokenUsage(
                input + other.input,
                output + other.output,
                cacheCreation + other.cacheCreation,
                cacheRead + other.cacheRead);
    }

    public long total() {
        return input + output + cacheCreation + cacheRead;
    }
}
