package dev.hookbeans.harness.internal.pack;

import dev.hookbeans.harness.internal.syntax.SyntaxRule;
import dev.hookbeans.harness.internal.text.TranslatedRegex;

/** How a pattern finds its matches. */
public sealed interface Detector {

    /** A regular expression over the text, by default without its comments. */
    record RegexDetector(TranslatedRegex regex, boolean inComments) implements Detector {}

    /** An ast-grep rule over the syntax tree. */
    record SyntaxDetector(SyntaxRule rule) implements Detector {}

    /** Regular expressions over each key and value of a properties or YAML file. */
    record PropertyDetector(TranslatedRegex key, TranslatedRegex value) implements Detector {}

    /** A table of removed or deprecated configuration keys. */
    record RemovedPropertyDetector(RemovedProperties keys) implements Detector {}
}
