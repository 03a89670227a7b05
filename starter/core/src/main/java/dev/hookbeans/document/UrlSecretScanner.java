package dev.hookbeans.document;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds credentials in the user information, path and query of URLs. */
final class UrlSecretScanner {

    private static final Pattern URL =
            Pattern.compile("(?:://|jdbc:oracle:\\w++:|\\b(?:sqlplus|expdp|impdp) (?:-\\w+ )?)[^\\s\"`\\\\]{1,4000}+");

    /** The patterns of credentials in a URL. Group 1 of each captures the secret. */
    private static final List<Pattern> CREDENTIALS = List.of(
            Pattern.compile("://[^/:@\\[]{0,100}+:([^/]{1,200})@"),
            // A password with a slash, unless it reads as a port and a path.
            Pattern.compile("://[^/:@\\[]{0,100}+:(?!\\d{1,5}/|[$<{])([^/@]{0,200}+/[^@]{0,200}+)@"),
            // A long user name, or one with digits, may be a token.
            Pattern.compile("://((?=[\\w.~-]{16}|[a-zA-Z]{0,30}+\\d)[\\w.~-]{8,200}+)@"),
            Pattern.compile("^(?:jdbc:oracle:\\w++:|[\\w -]+ )\\w++/([^@)']++)"),
            Pattern.compile("(?i)[?&](?:key|sig|signature|auth|code|pwd|pass)=" + NamedSecretScanner.WORD),
            Pattern.compile("^://hooks\\.slack\\.com/services/([\\w/]++)"));

    /**
     * Matches the URLs of services that authenticate by a random path segment. In other URLs such a segment is an
     * identifier.
     */
    private static final Pattern CAPABILITY_URL = Pattern.compile("(?i)mcp|hook|/sse|/bot|token|key|secret");

    private static final Pattern PUBLIC_REVISION = Pattern.compile("/(?:commit|blob|tree|raw|archive)/|\\.githubuser");
    private static final Pattern PATH_SEGMENT = Pattern.compile("(?<=[^/]/)[\\w=:%+-]{16,}+(?![.\\w])");

    /**
     * Matches text that appears random. Hyphenated words have no letter next to a digit, apart from a version suffix.
     */
    private static final Pattern RANDOM_TEXT = Pattern.compile("\\d[A-Za-z].*\\d|\\d.*\\d[A-Za-z]|(?:[a-z][A-Z].*){4}");

    private UrlSecretScanner() {}

    static void scan(String text, SecretScanner.RangeConsumer consumer) {
        for (Matcher url = URL.matcher(text); url.find(); ) {
            for (Pattern credential : CREDENTIALS) {
                credential
                        .matcher(text)
                        .region(url.start(), url.end())
                        .results()
                        .forEach(match -> consumer.accept(match.start(1), match.end(1)));
            }
            if (CAPABILITY_URL.matcher(url.group()).find()
                    && !PUBLIC_REVISION.matcher(url.group()).find()) {
                PATH_SEGMENT
                        .matcher(text)
                        .region(url.start(), url.end())
                        .results()
                        .filter(segment -> isRandom(segment.group()))
                        .forEach(segment -> consumer.accept(segment.start(), segment.end()));
            }
        }
    }

    private static boolean isRandom(String segment) {
        return RANDOM_TEXT
                .matcher(segment.substring(0, Math.min(segment.length(), 64)))
                .find();
    }
}
