package dev.hookbeans.document;

import dev.hookbeans.document.internal.JsonMappers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the ranges of a text that may be secret. It does not parse, because invalid files are displayed too. */
final class SecretScanner {

    /**
     * A range that contains no quotes or line endings.
     *
     * @param likely whether it looks like a real credential
     * @param number whether it is a JSON number, whose mask needs quotes to leave the JSON valid
     */
    record SecretMatch(int start, int end, boolean likely, boolean number) {

        SecretMatch(int start, int end, boolean likely) {
            this(start, end, likely, false);
        }
    }

    /** Receives the character range of a secret. */
    interface RangeConsumer {
        void accept(int start, int end);
    }

    private static final Set<String> SECRET_BLOCKS = Set.of("env", "headers");

    /**
     * Matches the names of numeric secrets, such as a PIN. Any other short number in a secret block is treated as a
     * port or a limit.
     */
    private static final Pattern CODE_NAME = Pattern.compile("(?i:(?<![a-z])(?:pin|t?otp|passcode|cvv)(?![a-z]))|Pin$");

    private static final Pattern KNOWN_FORMAT =
            Pattern.compile("(?:(?<![\\w-])|(?<=\\\\n))((?:sk-(?=[\\w-]{0,200}\\d)|[sr]k_live_"
                    + "|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|hf_|AIza)(?=[\\w-]{0,200}[A-Z\\d])[\\w-]{16,}+"
                    + "|A[KS]IA[A-Z\\d]{16}\\b|eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+)");

    /** A credential outside a header. Prose such as "Basic v2.6" or "bearer tokens" does not match. */
    private static final Pattern SCHEME_CREDENTIAL = Pattern.compile(
            "\\b(?i:bearer|basic) ++(?=[\\w.~+/=-]{0,200}?[\\d=]|(?:[A-Z]*+[a-z]++){4})([\\w~+/=-]{8}[\\w.~+/=-]*+)");

    private static final Pattern PRIVATE_KEY =
            Pattern.compile("BEGIN [A-Z ]{0,12}PRIVATE KEY-----((?:[A-Za-z\\d+/=\\s]++|\\\\[nr])*+)");
    private static final Pattern KEY_LINE = Pattern.compile("(?<!\\\\)[A-Za-z\\d+/=]++");
    private static final Pattern JSON_TOKEN = Pattern.compile(JsonMappers.STRING + "(\\s*+:)?|[{}\\[\\]]");

    /** Text after a key that is not a JSON value. It causes a parse error, so a finding quotes exactly that line. */
    private static final Pattern INVALID_VALUE = Pattern.compile(
            "[ \\t]*+(?![{\\[]|(?:null|true|false|[\\d.eE+-]++)(?![^\\s,}\\]]))['“‘]?+([^\"'”’,}\\r\\n]++)");

    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\s*+(-?\\d++)(?![^\\s,}\\]])");

    private static final Pattern YAML_BLOCK =
            Pattern.compile("(?m)^( *+)(?:env|headers):[ \\t]*+\\r?\\n((?:\\1 ++[^\\n]*+\\n?)++)");
    private static final Pattern YAML_VALUE = Pattern.compile(": ++[\"']?+([^\\r\\n]*[^\\s\"'])");
    private static final Pattern NON_SECRET = Pattern.compile(
            "(?:\\w+ )?\\$(?:\\(.*|\\{[\\w.]+(?::-)?}|[A-Z_][A-Z\\d_]*+)|\\$|true|false|\\*+|\\*{8}\\(\\d+\\)|");
    private static final Pattern EXAMPLE = Pattern.compile(
            "(?i)your|example|placeholder|changeme|dummy|xxxx|\\.\\.\\.|[<$]|^[/~.]|_here|-here|^[a-z_ -]*$");

    /**
     * Matches a key in command output. Its lines may have prefixes, such as line numbers or file names, and its end may
     * be truncated.
     */
    private static final Pattern PRINTED_KEY =
            Pattern.compile("BEGIN [A-Z ]{0,12}PRIVATE KEY(?: BLOCK)?-----((?:[^-]++|-(?!----)){0,500}+)");

    private static final Pattern PRINTED_KEY_LINE =
            Pattern.compile("(?<!\\\\)(?:[A-Za-z\\d+/]{40,}+=*+|[A-Za-z\\d+/]++=*+(?=(?:\\s|\\\\n){0,9}+\\z))");

    /** A JSON member, or {@code name = value} at the end of a line. */
    private static final Pattern PRINTED_ASSIGNMENT =
            Pattern.compile("(?m)(?<![\\w.-])([\\w.-]{3,120}+)(?:\" ?: ?\"| = )([^\\s\"\\\\;,(]++)(?:\"|\\r?$)");

    /** At least eight characters with a letter and a digit, which do not form a qualified name or an expression. */
    private static final Pattern GENERATED_VALUE = Pattern.compile(
            "(?=\\D*+\\d)(?=[^A-Za-z]*+[A-Za-z])(?![A-Za-z_]\\w{0,20}+\\.[A-Za-z_][\\w.]{0,30}+$)(?!(?:[A-Z][a-z]*+\\d?+){3,12}+$)[^\\s\\[\\]]{8,}+");

    private static final Pattern PLACEHOLDER = Pattern.compile(
            "(?i)your|placeholder|changeme|dummy|xxxx|\\.\\.\\.|^[$<%~.{]|\\$\\{|_here|-here|^/[a-z]++/|^https?:");

    private final String text;
    private final List<SecretMatch> matches = new ArrayList<>();

    private SecretScanner(String text) {
        this.text = text;
    }

    /** Returns the matches in {@code text}, sorted and non-overlapping. */
    static List<SecretMatch> scan(String text) {
        SecretScanner scanner = new SecretScanner(text);
        KNOWN_FORMAT.matcher(text).results().forEach(found -> scanner.addMatch(found.start(1), found.end(1), true));
        RangeConsumer marked = (start, end) -> scanner.addMatch(start, end, true);
        SCHEME_CREDENTIAL.matcher(text).results().forEach(found -> marked.accept(found.start(1), found.end(1)));
        NamedSecretScanner.scan(text, marked);
        UrlSecretScanner.scan(text, marked);
        CommandSecretScanner.scan(text, marked);
        PRIVATE_KEY.matcher(text).results().forEach(key -> {
            Matcher lines = KEY_LINE.matcher(text).region(key.start(1), key.end(1));
            lines.results().forEach(line -> scanner.addMatch(line.start(), line.end(), true));
        });
        YAML_BLOCK.matcher(text).results().forEach(block -> {
            Matcher values = YAML_VALUE.matcher(text).region(block.start(2), block.end(2));
            values.results().forEach(value -> scanner.addMatch(value.start(1), value.end(1), false));
        });
        scanner.scanJson();
        return scanner.mergeMatches();
    }

    /** Returns only what is almost certainly a credential, so that source code and documentation stay intact. */
    static List<SecretMatch> scanCredentials(String text) {
        SecretScanner scanner = new SecretScanner(text);
        RangeConsumer certain = (start, end) -> scanner.addMatch(start, end, true);
        KNOWN_FORMAT.matcher(text).results().forEach(found -> certain.accept(found.start(1), found.end(1)));
        PRINTED_KEY
                .matcher(text)
                .results()
                .forEach(key -> PRINTED_KEY_LINE
                        .matcher(text)
                        .region(key.start(1), key.end(1))
                        .results()
                        .forEach(line -> certain.accept(line.start(), line.end())));
        RangeConsumer named = (start, end) -> {
            String value = text.substring(start, end);
            if (!text.startsWith("(", end)
                    && GENERATED_VALUE.matcher(value).matches()
                    && !PLACEHOLDER.matcher(value).find()) {
                certain.accept(start, end);
            }
        };
        SCHEME_CREDENTIAL.matcher(text).results().forEach(found -> named.accept(found.start(1), found.end(1)));
        NamedSecretScanner.scan(text, named);
        UrlSecretScanner.scan(text, named);
        PRINTED_ASSIGNMENT
                .matcher(text)
                .results()
                .filter(member -> SecretNames.isSecret(member.group(1)))
                .forEach(member -> named.accept(member.start(2), member.end(2)));
        return scanner.mergeMatches();
    }

    private void scanJson() {
        Deque<String> blocks = new ArrayDeque<>(List.of(""));
        String key = "";
        String previous = "";
        for (Matcher token = JSON_TOKEN.matcher(text); token.find(); ) {
            char first = text.charAt(token.start());
            if (first == '{' || first == '[') {
                // After a missing colon, the block's name was read as a value.
                blocks.push(key.isEmpty() && SECRET_BLOCKS.contains(previous) ? previous : key);
                previous = "";
                key = "";
            } else if (first != '"') {
                if (blocks.size() > 1) {
                    blocks.pop();
                }
                key = "";
            } else if (token.group(1) != null) {
                key = text.substring(token.start(), token.start(1)).replace("\"", "");
                scanUnquoted(blocks.element(), key, token.end());
            } else {
                boolean closed = token.end() > token.start() + 1 && text.charAt(token.end() - 1) == '"';
                int end = closed ? token.end() - 1 : token.end();
                String value = text.substring(token.start() + 1, end);
                boolean named = SecretNames.isSecret(key) || (key.isEmpty() && isSecretOption(previous));
                if (named || isMaskedInBlock(blocks.element(), key, value)) {
                    addMatch(token.start() + 1, end, named);
                }
                previous = value;
                key = "";
            }
        }
    }

    private void scanUnquoted(String block, String key, int start) {
        boolean named = SecretNames.isSecret(key);
        if (!named && !SECRET_BLOCKS.contains(block)) {
            return;
        }
        Matcher invalidValue = INVALID_VALUE.matcher(text).region(start, text.length());
        Matcher number = WHOLE_NUMBER.matcher(text).region(start, text.length());
        if (invalidValue.lookingAt()) {
            addMatch(invalidValue.start(1), invalidValue.end(1), false);
        } else if (number.lookingAt() && (named || isMaskedInBlock(block, key, number.group(1)))) {
            matches.add(new SecretMatch(number.start(1), number.end(1), false, true));
        }
    }

    private static boolean isSecretOption(String argument) {
        return argument.matches("--?[\\w-]{1,60}") && (argument.endsWith("key") || SecretNames.isSecret(argument));
    }

    private static boolean isMaskedInBlock(String block, String key, String value) {
        return SECRET_BLOCKS.contains(block)
                && (!value.matches("\\d{1,6}") || CODE_NAME.matcher(key).find());
    }

    private void addMatch(int start, int end, boolean marked) {
        String value = text.substring(start, end);
        if (!NON_SECRET.matcher(value).matches()) {
            matches.add(new SecretMatch(
                    start,
                    end,
                    marked && value.length() >= 8 && !EXAMPLE.matcher(value).find()));
        }
    }

    private List<SecretMatch> mergeMatches() {
        matches.sort(Comparator.comparingInt(SecretMatch::start));
        List<SecretMatch> merged = new ArrayList<>();
        for (SecretMatch match : matches) {
            int lastIndex = merged.size() - 1;
            if (lastIndex >= 0 && match.start() <= merged.get(lastIndex).end()) {
                SecretMatch last = merged.get(lastIndex);
                merged.set(
                        lastIndex,
                        new SecretMatch(
                                last.start(), Math.max(last.end(), match.end()), last.likely() || match.likely()));
            } else {
                merged.add(match);
            }
        }
        return merged;
    }
}
