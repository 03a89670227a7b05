package dev.hookbeans.document;

import dev.hookbeans.document.internal.JsonMappers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Masks secrets in displayed text and restores them in saved text. It masks the values under {@code env} and {@code
 * headers}, values with names such as {@code API_KEY}, well-known token formats and credentials in URLs. Placeholders
 * such as <code>${TOKEN}</code> are not masked.
 */
public final class Secrets {

    /** The replacement for a secret. In a file's text it is followed by a number, which {@link #restore} needs. */
    public static final String MASK = "********";

    private static final Pattern NUMBERED = Pattern.compile("\\*{8}\\(\\d+\\)");

    private static final Pattern IN_ANY_QUOTES = Pattern.compile("(\"?)(" + NUMBERED + ")(\"?)");

    /** The text of one secret. The mask of a JSON number is quoted, and restoring it removes the quotes. */
    private record Secret(String text, boolean number) {}

    /** From each secret to its numbered mask. */
    private final Map<Secret, String> masks = new LinkedHashMap<>();

    Secrets() {}

    /** Masks a message, a command or a rule, for display. */
    public static String mask(String text) {
        return NUMBERED.matcher(maskText(text)).replaceAll(MASK);
    }

    /** A masked copy of a tree, for display. */
    public static JsonNode mask(JsonNode tree) {
        return tree.isMissingNode() ? tree : JsonMappers.STRICT.readTree(mask(tree.toString()));
    }

    /** Returns a masked copy of {@code value}. The keys in {@code pointer} determine whether it is a secret. */
    public static JsonNode mask(String pointer, JsonNode value) {
        if (pointer.isEmpty()) {
            return mask(value);
        }
        int slash = pointer.lastIndexOf('/');
        String key = pointer.substring(slash + 1);
        ObjectNode parent = JsonMappers.STRICT.createObjectNode().set(key, value);
        return mask(pointer.substring(0, slash), parent).values().iterator().next();
    }

    /** Masks a file's text for editing. It may have any format and be invalid. Line numbers are preserved. */
    public static String maskText(String text) {
        return new Secrets().maskNumbered(text);
    }

    /** Replaces only what is almost certainly a credential by {@code marker}, for text that must otherwise stay exact. */
    public static String redactCredentials(String text, String marker) {
        StringBuilder redacted = new StringBuilder();
        int copiedEnd = 0;
        for (SecretScanner.SecretMatch match : SecretScanner.scanCredentials(text)) {
            redacted.append(text, copiedEnd, match.start()).append(marker);
            copiedEnd = match.end();
        }
        return copiedEnd == 0
                ? text
                : redacted.append(text, copiedEnd, text.length()).toString();
    }

    /**
     * Undoes {@link #maskText} after an edit, wherever the masks have been moved.
     *
     * @param original the file whose text was masked
     * @throws DocumentException.Decode if a mask was altered, so that saving would lose a secret
     */
    public static String restore(String edited, TextFile original) {
        Secrets secrets = new Secrets();
        secrets.maskNumbered(original.text());
        Map<String, Secret> byMask = new LinkedHashMap<>();
        secrets.masks.forEach((secret, mask) -> byMask.put(mask, secret));
        return IN_ANY_QUOTES.matcher(edited).replaceAll(found -> {
            String mask = found.group(2);
            if (!byMask.containsKey(mask) && !original.text().contains(mask)) {
                Origin origin = TextFile.of(original.path(), edited).origin(found.start(2));
                throw new DocumentException.Decode(
                        origin, mask + " is not the mask of a value in this file. Type the value.");
            }
            Secret secret = byMask.getOrDefault(mask, new Secret(mask, false));
            boolean unquoted = secret.number() && found.group(1).equals(found.group(3));
            return Matcher.quoteReplacement(unquoted ? secret.text() : found.group(1) + secret.text() + found.group(3));
        });
    }

    /**
     * Returns the locations of likely credentials in {@code file}, excluding values that are masked only as a
     * precaution.
     */
    public static List<Origin> find(TextFile file) {
        return SecretScanner.scan(file.text()).stream()
                .filter(SecretScanner.SecretMatch::likely)
                .map(match -> file.origin(match.start()))
                .toList();
    }

    /**
     * Masks {@code text}. An instance gives a secret the same number in every text, so that a diff shows what changed.
     */
    String maskNumbered(String text) {
        // Text that already looks like a mask reserves its number.
        int highestMaskNumber = NUMBERED.matcher(text)
                .results()
                .map(found -> found.group().replaceAll("\\D", ""))
                .filter(digits -> digits.length() < 9)
                .mapToInt(Integer::parseInt)
                .max()
                .orElse(0);
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (SecretScanner.SecretMatch match : SecretScanner.scan(text)) {
            String next = MASK + "(" + (highestMaskNumber + masks.size() + 1) + ")";
            Secret secret = new Secret(text.substring(match.start(), match.end()), match.number());
            String mask = masks.computeIfAbsent(secret, _ -> next);
            masked.append(text, copied, match.start()).append(match.number() ? '"' + mask + '"' : mask);
            copied = match.end();
        }
        return masked.append(text, copied, text.length()).toString();
    }
}
