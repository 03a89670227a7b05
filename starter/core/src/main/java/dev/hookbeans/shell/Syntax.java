package dev.hookbeans.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The syntax tree that both parsers produce. It keeps only what decides which commands run, and with which words. */
final class Syntax {

    static final Node EMPTY = new Sequence(List.of());

    private Syntax() {}

    /** A command or a compound command. */
    sealed interface Node {}

    /**
     * A simple command. If {@code declaration} is set, as for {@code export}, its arguments are also in
     * {@code assignments}.
     */
    record Simple(
            List<Assignment> assignments,
            List<Word> words,
            List<Redirect> redirects,
            boolean declaration,
            SourceRange range)
            implements Node {}

    record Sequence(List<Node> nodes) implements Node {}

    record Pipeline(List<Node> stages) implements Node {}

    /** An and-or list. Each group is a run of operands that follow the same operator, {@code &&} or {@code ||}. */
    record AndOr(Node first, List<List<Node>> groups) implements Node {}

    record Subshell(Node body) implements Node {}

    /** A compound command with its redirections. */
    record Redirected(Node body, List<Redirect> redirects, SourceRange range) implements Node {}

    /** A conditional. At most one of the bodies runs, or several in sequence if {@code fallsThrough} is set. */
    record Branches(List<Node> bodies, boolean fallsThrough) implements Node {}

    record Loop(Node body) implements Node {}

    record ForEach(String variable, List<Word> words, Node body) implements Node {}

    record Function(String name, Node body) implements Node {}

    /** Words that are expanded but are no command, as in {@code [[ ]]}. */
    record Expansions(List<Word> words) implements Node {}

    /** A variable assignment. If {@code subscript} is set, one array element is assigned. */
    record Assignment(String name, @Nullable Word subscript, boolean append, boolean array, List<Word> values) {}

    /** An unexpanded shell word. */
    record Word(List<Part> parts, SourceRange range) {

        /** Returns the text if the word is one unquoted literal, or else the empty string. */
        String getPlainText() {
            return parts.size() == 1 && parts.getFirst() instanceof Literal literal && !literal.quoted()
                    ? literal.text()
                    : "";
        }
    }

    /** A literal or an expansion within a {@link Word}. */
    sealed interface Part {}

    record Literal(String text, boolean quoted) implements Part {}

    /**
     * A parameter expansion, {@code ${name[subscript]operator operand}}. The operator of a length expansion is
     * {@code length}.
     */
    record Parameter(
            String name, List<Part> subscript, String operator, List<Part> operand, boolean quoted, String written)
            implements Part {

        Parameter(String name, boolean quoted, String written) {
            this(name, List.of(), "", List.of(), quoted, written);
        }
    }

    /**
     * A command or process substitution. If {@code captured} is false, as for {@code <(...)}, the word is not the
     * body's output.
     */
    record Substitution(Node body, boolean captured, boolean quoted, String written) implements Part {}

    record Arithmetic(List<Part> parts, String written) implements Part {}

    /** A redirection. It is mutable, because the body of a here-document follows the line of its operator. */
    static final class Redirect {

        final int descriptor;
        final String operator;
        Word target;

        Redirect(int descriptor, String operator, Word target) {
            this.descriptor = descriptor;
            this.operator = operator;
            this.target = target;
        }
    }
}
