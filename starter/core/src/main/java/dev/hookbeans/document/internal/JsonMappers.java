package dev.hookbeans.document.internal;

import dev.hookbeans.Limits;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.json.JsonMapper;

/** The mappers for the two JSON dialects of agent configuration files: strict and lenient. */
public final class JsonMappers {

    public static final JsonMapper STRICT = createMapper(false);

    /** Accepts comments and trailing commas. */
    public static final JsonMapper LENIENT = createMapper(true);

    /** The regular expression of a string with its quotes, closed or not. It never backtracks. */
    public static final String STRING = "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?";

    private JsonMappers() {}

    private static JsonMapper createMapper(boolean lenient) {
        return new JsonMapper(JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(Limits.NESTING)
                        .maxTokenCount(Limits.JSON_TOKENS)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, lenient)
                .configure(JsonReadFeature.ALLOW_TRAILING_COMMA, lenient)
                .build());
    }
}
