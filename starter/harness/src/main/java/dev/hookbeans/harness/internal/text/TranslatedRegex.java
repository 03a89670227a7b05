package dev.hookbeans.harness.internal.text;

import dev.hookbeans.internal.JavaScriptRegex;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A JavaScript or Rust regular expression that is compiled for Java, with the literals that every match contains. */
public record TranslatedRegex(Pattern pattern, LiteralPrefilter prefilter) {

    /** The Rust tokens that differ in Java. Escapes are matched so that they are skipped. */
    private static final Pattern RUST_TOKEN =
            Pattern.compile("\\\\u\\{|\\\\.|\\(\\?P?<[A-Za-z_]\\w*>|\\[:\\^?[a-z]+:]|\\[\\^?]?|]|\\$", Pattern.DOTALL);

    private static final Pattern MULTILINE = Pattern.compile("\\(\\?[a-z]*m[a-z-]*[:)]");

    /**
     * Compiles JavaScript syntax, as in a pattern's {@code pattern} and {@code tool}.
     *
     * @throws IllegalArgumentException if {@code source} is not a valid regular expression
     */
    public static TranslatedRegex compileJavaScript(String source) {
        return compile(source, JavaScriptRegex::compile);
    }

    /** Compiles Rust syntax, as in an ast-grep rule. */
    public static TranslatedRegex compileRust(String source) {
        return compile(
                source,
                rust -> Pattern.compile(translateRust(rust), Pattern.UNIX_LINES | Pattern.UNICODE_CHARACTER_CLASS));
    }

    public boolean isFoundIn(String text) {
        return new StepLimiter().containsMatch(pattern, text);
    }

    /** Returns whether {@code source} contains a match, including in comments. */
    public boolean isFoundIn(SourceText source) {
        return prefilter.isSatisfiedBy(source) && isFoundIn(source.getText());
    }

    private static TranslatedRegex compile(String source, Function<String, Pattern> compiler) {
        try {
            Pattern pattern = compiler.apply(source);
            return new TranslatedRegex(pattern, RegexLiterals.extractPrefilter(pattern.pattern()));
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "`" + source + "` is not a regular expression (" + e.getDescription() + ")", e);
        }
    }

    private static String translateRust(String source) {
        boolean multiline = MULTILINE.matcher(source).find();
        StringBuilder java = new StringBuilder();
        Matcher tokens = RUST_TOKEN.matcher(source);
        int classDepth = 0;
        while (tokens.find()) {
            String token = tokens.group();
            if (token.equals("\\u{")) {
                token = "\\x{";
            } else if (token.startsWith("[:")) {
                token = token.replace("[:^", "\\P{Is").replace("[:", "\\p{Is").replace(":]", "}");
            } else if (token.startsWith("[") || token.equals("]")) {
                classDepth = Math.max(0, classDepth + (token.startsWith("[") ? 1 : -1));
            } else if (classDepth == 0 && token.startsWith("(")) {
                token = "(";
            } else if (classDepth == 0 && token.equals("$") && !multiline) {
                token = "\\z"; // Java's $ also matches before a last line break.
            }
            tokens.appendReplacement(java, Matcher.quoteReplacement(token));
        }
        return tokens.appendTail(java).toString();
    }
}
