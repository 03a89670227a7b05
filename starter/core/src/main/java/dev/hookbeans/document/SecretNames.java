package dev.hookbeans.document;

import java.util.regex.Pattern;

/** Decides from the name of a key, variable, property, header or option whether its value is a secret. */
final class SecretNames {

    private static final Pattern SECRET_SUFFIX = Pattern.compile(
            "(?i)(?:token|secret|password|passwd|passphrase|credentials?|authorization|cookie|storepass|keypass"
                    + "|(?:api|access|private|secret|license|subscription|account|functions)[_.-]?key"
                    + "|_key|_auth|-auth|[_.](?:pat|pass|pwd)|^sshpass|sonar\\.login)$");

    /**
     * Matches a word that marks a name as secret in any position, as in {@code SECRET_KEY_BASE} or
     * {@code DB_PASSWORD_PROD}.
     */
    private static final Pattern SECRET_WORD = Pattern.compile(
            "(?i)(?<![a-z])(?:secret|password|passwd|passphrase|token|(?:api|access|private)[_.-]?key)[_.-]");

    /** Matches the suffix of a name that describes a secret without containing it, as in {@code TOKEN_FILE}. */
    private static final Pattern METADATA_SUFFIX = Pattern.compile(
            "(?i)(?:file|path|dir|url|uri|endpoint|name|id|env|var|type|mode|header|helper|command"
                    + "|stdin|limit|count|budget|size|length|ttl|timeout|expiry|ms|seconds|minutes|days|enabled|required|policy)$");

    private SecretNames() {}

    static boolean isSecret(String name) {
        return SECRET_SUFFIX.matcher(name).find()
                || (SECRET_WORD.matcher(name).find()
                        && !METADATA_SUFFIX.matcher(name).find());
    }
}
