package dev.hookbeans.console.activity;

import tools.jackson.core.JacksonException;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Pretty-prints event payloads and hook responses. */
public final class PayloadFormatter {

    private static final ObjectWriter PRETTY_WRITER = JsonMapper.shared()
            .writer()
            .with(new DefaultPrettyPrinter(
                            Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER))
                    .withObjectIndenter(new DefaultIndenter("  ", "\n")));

    private PayloadFormatter() {}

    /** Returns {@code text} as indented JSON, or unchanged if it is not JSON. */
    public static String formatJson(String text) {
        try {
            return text.isBlank()
                    ? ""
                    : PRETTY_WRITER.writeValueAsString(JsonMapper.shared().readTree(text));
        } catch (JacksonException _) {
            return text;
        }
    }
}
