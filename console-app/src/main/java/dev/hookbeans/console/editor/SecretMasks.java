package dev.hookbeans.console.editor;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.TextFile;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.regex.Pattern;
import org.springframework.util.DigestUtils;

/**
 * The masks of one version of one file, such as {@code ********(1:3fa91c)}. The tag after the colon identifies that
 * version, so a mask from any other text is rejected instead of being restored to the secret with the same number.
 */
final class SecretMasks {

    /** A random salt, which prevents the tag from being a checksum of the secrets. */
    private static final String SALT = UUID.randomUUID().toString();

    private static final Pattern NUMBERED = Pattern.compile("\\*{8}\\((\\d+)\\)");

    /** The start or the end of a mask, or the mask of a read-only page. A longer run of asterisks is not a mask. */
    private static final Pattern FRAGMENT =
            Pattern.compile("(?<![*/])\\*{8}(?![*/])|\\*{3}\\(\\d|\\(\\d*:\\p{XDigit}{6}\\)");

    private final TextFile original;
    private final String tag;
    private final String masked;
    private final Pattern intactMask;

    SecretMasks(TextFile original) {
        this.original = original;
        byte[] identity = (SALT + original.path() + "\0" + original.text()).getBytes(StandardCharsets.UTF_8);
        this.tag = DigestUtils.md5DigestAsHex(identity).substring(0, 6);
        String numbered = Secrets.maskText(original.text());
        this.masked = numbered.equals(original.text())
                ? numbered
                : NUMBERED.matcher(numbered).replaceAll(Secrets.MASK + "($1:" + tag + ")");
        this.intactMask = Pattern.compile("\\*{8}\\((\\d+):" + tag + "\\)");
    }

    String getMaskedText() {
        return masked;
    }

    /** Replaces the masks in an edit of {@link #getMaskedText()} with their secrets. */
    String restoreSecrets(String edited) {
        if (countDamagedMasks(edited) > countDamagedMasks(masked)) {
            throw createRejection();
        }
        return Secrets.restore(intactMask.matcher(edited).replaceAll(Secrets.MASK + "($1)"), original);
    }

    /**
     * Returns {@code edited}, an edit of the unmasked text, or rejects it if it has more mask fragments than {@code
     * original}.
     */
    static String requireNoMask(String edited, String original) {
        if (FRAGMENT.matcher(edited).results().count()
                > FRAGMENT.matcher(original).results().count()) {
            throw createRejection();
        }
        return edited;
    }

    /**
     * Counts the damaged masks in {@code text}. This includes a mask with an adjacent character, which would change the
     * secret without appearing in the masked diff.
     */
    private long countDamagedMasks(String text) {
        String remainder = intactMask.matcher(text).replaceAll("\0");
        return Pattern.compile(FRAGMENT + "|" + tag + "|(?<=(?<!\\\\)[\\w*])\0|\0(?=[\\w*\0])")
                .matcher(remainder)
                .results()
                .count();
    }

    private static RequestRejectedException createRejection() {
        return RequestRejectedException.invalid("A secret's mask was edited, or was copied from another file or view."
                + " Restore the mask, or replace all of it with the value. Reveal secrets shows the values to copy.");
    }
}
