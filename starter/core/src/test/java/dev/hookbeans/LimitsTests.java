package dev.hookbeans;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LimitsTests {

    private static final String HEAD = "| Limit | Value | Of what |\n| --- | --- | --- |\n";
    private static final Pattern CONSTANT =
            Pattern.compile("(?s) {4}/\\*\\*(.*?)\\*/\\s*public static final \\w+ (\\w+)");

    @Test
    void securityPageListsEveryLimit() throws IOException, ReflectiveOperationException {
        String source =
                Files.readString(RepositoryFiles.resolveFile("starter/core/src/main/java/dev/hookbeans/Limits.java"));
        StringBuilder table = new StringBuilder(HEAD);
        for (MatchResult limit : CONSTANT.matcher(source).results().toList()) {
            String meaning = limit.group(1).replaceAll("\\s+\\*?\\s*", " ").replaceAll("\\{@\\w+ (.*?)}", "`$1`");
            table.append("| `" + limit.group(2) + "` | " + formatLimit(limit.group(2)) + " |" + meaning + "|\n");
        }
        Path page = RepositoryFiles.resolveFile("src/docs/security.md");
        if (Boolean.getBoolean("docs.update")) {
            String text = Files.readString(page);
            Files.writeString(page, text.substring(0, text.indexOf(HEAD)) + table);
        }

        assertThat(table).hasLineCount(2 + Limits.class.getFields().length);
        assertThat(Files.readString(page).replace("\r\n", "\n"))
                .as("Run this test with -Ddocs.update=true")
                .endsWith(table);
    }

    private static String formatLimit(String name) throws ReflectiveOperationException {
        Object value = Limits.class.getField(name).get(null);
        if (value instanceof Duration time) {
            return time.toString().substring(2).toLowerCase(Locale.ROOT);
        }
        long number = ((Number) value).longValue();
        return name.endsWith("BYTES") && number % (1 << 20) == 0
                ? (number >> 20) + " MiB"
                : String.format(Locale.ROOT, "%,d", number);
    }
}
