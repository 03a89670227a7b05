package dev.hookbeans.shell;

import static dev.hookbeans.shell.SourceCursor.END;

import dev.hookbeans.shell.Syntax.*;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A recursive descent parser for bash's command grammar. {@link BashWordParser} parses the words. */
final class BashParser {

    private static final Set<String> TERMINATORS = Set.of("then", "elif", "else", "fi", "do", "done", "esac", "}");
    private static final Set<String> COMPOUND_KEYWORDS =
            Set.of("{", "if", "for", "select", "while", "until", "case", "[[");
    private static final Set<String> DECLARATIONS = Set.of("export", "declare", "typeset", "local", "readonly");
    private static final List<String> REDIRECT_OPERATORS =
            List.of("<<<", "<<-", "&>>", "<<", ">>", "<&", ">&", "<>", ">|", "&>", "<", ">");
    private static final int KEYWORD_CHARS = "function".length();

    private final SourceCursor cursor;
    private final BashWordParser words;
    private final List<HereDocument> pendingHereDocuments = new ArrayList<>();
    private int substitutionDepth;

    private record HereDocument(Redirect redirect, String delimiter, boolean quoted) {}

    BashParser(SourceCursor cursor) {
        this.cursor = cursor;
        this.words = new BashWordParser(cursor, this);
    }

    /** Parses one complete line, or returns null at the end. Bash too runs each line before it reads the next. */
    @Nullable
    Node parseLine() {
        skipNewlines();
        if (cursor.peek() == END) {
            return null;
        }
        List<Node> nodes = new ArrayList<>();
        boolean separated;
        do {
            separated = parseStatement(nodes);
            skipBlanks();
        } while (separated && cursor.peek() != END && cursor.peek() != '\n');
        if (cursor.peek() != END && cursor.peek() != '\n') {
            throw cursor.createError("';' or a newline");
        }
        skipNewlines();
        return new Sequence(nodes);
    }

    /** Parses what follows {@code $(}, with the closing parenthesis. */
    Node parseSubstitutionBody() {
        List<HereDocument> outer = List.copyOf(pendingHereDocuments);
        cursor.budget.spendSteps(outer.size());
        pendingHereDocuments.clear();
        substitutionDepth++;
        Node body = parseList();
        cursor.expect(")");
        substitutionDepth--;
        pendingHereDocuments.addAll(0, outer);
        return body;
    }

    /** Parses a list with its closing brace. */
    Node parseBracedList() {
        Node body = parseList();
        cursor.expect("}");
        return body;
    }

    /** Parses the whole text, as between backquotes. */
    Node parseAll() {
        Node body = parseList();
        if (cursor.peek() != END) {
            throw cursor.createError("a command");
        }
        return body;
    }

    private Node parseList() {
        cursor.budget.enterLevel();
        List<Node> nodes = new ArrayList<>();
        skipNewlines();
        while (cursor.peek() != END && !cursor.isAtAnyOf(");}") && !TERMINATORS.contains(peekKeyword())) {
            if (!parseStatement(nodes) && cursor.peek() != '\n') {
                break;
            }
            skipNewlines();
        }
        cursor.budget.exitLevel();
        return nodes.size() == 1 ? nodes.getFirst() : new Sequence(nodes);
    }

    private Node parseListUntil(String keyword) {
        Node list = parseList();
        expectKeyword(keyword);
        return list;
    }

    /** Adds one and-or list to {@code nodes}, and returns whether {@code ;} or {@code &} ended it. */
    private boolean parseStatement(List<Node> nodes) {
        Node first = parsePipeline();
        List<List<Node>> groups = new ArrayList<>();
        int previousOperator = END;
        while (cursor.isAt("&&") || cursor.isAt("||")) {
            if (cursor.peek() != previousOperator) {
                groups.add(new ArrayList<>());
            }
            previousOperator = cursor.peek();
            cursor.index += 2;
            skipNewlines();
            groups.getLast().add(parsePipeline());
        }
        Node node = groups.isEmpty() ? first : new AndOr(first, groups);
        boolean background = cursor.accept("&");
        nodes.add(background ? new Subshell(node) : node);
        return background || (!cursor.isAt(";;") && !cursor.isAt(";&") && cursor.accept(";"));
    }

    private Node parsePipeline() {
        boolean prefixed = false;
        while (acceptKeyword("!")
                || acceptKeyword("time")
                || (prefixed && (acceptKeyword("-p") || acceptKeyword("--")))) {
            prefixed = true;
        }
        if (prefixed && (cursor.peek() == END || cursor.isAtAnyOf(";\n"))) {
            return Syntax.EMPTY;
        }
        List<Node> stages = new ArrayList<>(2);
        stages.add(parseCommand());
        while (!cursor.isAt("||") && (cursor.accept("|&") || cursor.accept("|"))) {
            skipNewlines();
            stages.add(parseCommand());
        }
        return stages.size() == 1 ? stages.getFirst() : new Pipeline(stages);
    }

    private Node parseCommand() {
        String keyword = peekKeyword();
        int start = cursor.index;
        cursor.budget.setIndex(cursor.getRange(start, start).start());
        if (TERMINATORS.contains(keyword)) {
            throw cursor.createError("a command");
        }
        if (acceptKeyword("function")) {
            skipBlanks();
            String name = words.parseWord().getPlainText();
            acceptEmptyParentheses();
            return parseFunctionBody(name);
        }
        if (acceptKeyword("coproc")) {
            return parseCoprocess();
        }
        if (!isAtCompoundCommand()) {
            return parseSimpleCommand();
        }
        cursor.budget.countParsedWord();
        cursor.index += keyword.length();
        Node body = switch (keyword) {
            case "{" -> parseListUntil("}");
            case "if" -> parseIf();
            case "while", "until" -> new Loop(new Sequence(List.of(parseList(), parseLoopBody())));
            case "for", "select" -> parseFor();
            case "case" -> parseCase();
            case "[[" -> parseConditional();
            default -> parseParenthesized();
        };
        List<Redirect> redirects = new ArrayList<>(0);
        do {
            skipBlanks();
        } while (acceptRedirect(redirects));
        return redirects.isEmpty() ? body : new Redirected(body, redirects, cursor.getRange(start, cursor.index));
    }

    private boolean isAtCompoundCommand() {
        return COMPOUND_KEYWORDS.contains(peekKeyword()) || cursor.peek() == '(';
    }

    private Node parseCoprocess() {
        if (!isAtCompoundCommand()) {
            int start = cursor.index;
            words.readName();
            if (!isAtCompoundCommand()) {
                cursor.index = start;
                return new Subshell(parseSimpleCommand());
            }
        }
        return new Subshell(parseCommand());
    }

    private Node parseFunctionBody(String name) {
        skipNewlines();
        if (!isAtCompoundCommand()) {
            throw cursor.createError("a function body");
        }
        return new Function(name, parseCommand());
    }

    private Node parseParenthesized() {
        if (words.isAtArithmetic()) {
            return parseArithmeticCommand();
        }
        cursor.expect("(");
        Node body = parseList();
        cursor.expect(")");
        return new Subshell(body);
    }

    private Node parseArithmeticCommand() {
        int start = cursor.index;
        List<Part> parts = List.of(words.parseArithmetic(start));
        return new Expansions(List.of(new Word(parts, cursor.getRange(start, cursor.index))));
    }

    private Node parseIf() {
        Node condition = parseListUntil("then");
        List<Node> bodies = new ArrayList<>(List.of(parseList()));
        // A later condition may assign a variable that the branches after it read.
        boolean fallsThrough = false;
        while (acceptKeyword("elif")) {
            Node laterCondition = parseListUntil("then");
            fallsThrough |= !(laterCondition instanceof Expansions)
                    && !(laterCondition instanceof Simple simple
                            && simple.assignments().isEmpty());
            bodies.add(new Sequence(List.of(laterCondition, parseList())));
        }
        if (acceptKeyword("else")) {
            bodies.add(parseList());
        }
        expectKeyword("fi");
        return new Sequence(List.of(condition, new Branches(bodies, fallsThrough)));
    }

    private Node parseFor() {
        skipBlanks();
        if (cursor.isAt("((")) {
            Node header = parseArithmeticCommand();
            return new Loop(new Sequence(List.of(header, parseLoopBody())));
        }
        Word variable = words.parseWord();
        skipNewlines();
        List<Word> values = new ArrayList<>();
        if (acceptKeyword("in")) {
            for (skipBlanks(); words.isAtWord(); skipBlanks()) {
                values.add(words.parseWord());
            }
        } else {
            values.add(new Word(List.of(new Parameter("@", true, "$@")), variable.range()));
        }
        return new ForEach(variable.getPlainText(), values, parseLoopBody());
    }

    private Node parseLoopBody() {
        skipBlanks();
        cursor.accept(";");
        skipNewlines();
        if (acceptKeyword("{")) {
            return parseListUntil("}");
        }
        expectKeyword("do");
        return parseListUntil("done");
    }

    private Node parseCase() {
        skipBlanks();
        List<Word> tested = new ArrayList<>(List.of(words.parseWord()));
        skipNewlines();
        expectKeyword("in");
        List<Node> bodies = new ArrayList<>();
        boolean fallsThrough = false;
        for (skipNewlines(); !acceptKeyword("esac"); skipNewlines()) {
            cursor.accept("(");
            do {
                skipBlanks();
                tested.add(words.parseWord());
                skipBlanks();
            } while (cursor.accept("|"));
            cursor.expect(")");
            bodies.add(parseList());
            if (cursor.accept(";;&") || cursor.accept(";&")) {
                fallsThrough = true;
            } else if (!cursor.accept(";;")) {
                expectKeyword("esac");
                break;
            }
        }
        return new Sequence(List.of(new Expansions(tested), new Branches(bodies, fallsThrough)));
    }

    private Node parseConditional() {
        List<Word> operands = new ArrayList<>();
        for (skipNewlines(); !acceptKeyword("]]"); skipNewlines()) {
            if (acceptKeyword("=~")) {
                skipBlanks();
                operands.add(words.parseRegularExpression());
            } else if (!words.isAtWord() && cursor.isAtAnyOf("()<>&|")) {
                cursor.index++;
            } else if (words.isAtWord()) {
                operands.add(words.parseWord());
            } else {
                throw cursor.createError("']]'");
            }
        }
        return new Expansions(operands);
    }

    private Node parseSimpleCommand() {
        int start = cursor.index;
        int end = start;
        List<Assignment> assignments = new ArrayList<>(0);
        List<Word> arguments = new ArrayList<>();
        List<Redirect> redirects = new ArrayList<>(0);
        boolean declaration = false;
        for (skipBlanks(); ; skipBlanks()) {
            if (!acceptRedirect(redirects)) {
                if (!words.isAtWord()) {
                    break;
                }
                if ((arguments.isEmpty() || declaration) && words.isAtAssignment()) {
                    assignments.add(parseAssignment());
                } else {
                    arguments.add(words.parseWord());
                    declaration = DECLARATIONS.contains(arguments.getFirst().getPlainText());
                }
            }
            end = cursor.index;
        }
        if (end == start) {
            throw cursor.createError("a command");
        }
        if (arguments.size() == 1 && assignments.isEmpty() && acceptEmptyParentheses()) {
            return parseFunctionBody(arguments.getFirst().getPlainText());
        }
        return new Simple(assignments, arguments, redirects, declaration, cursor.getRange(start, end));
    }

    private Assignment parseAssignment() {
        String name = words.readName();
        int start = cursor.index;
        Word subscript =
                cursor.accept("[") ? new Word(words.parseSubscript(), cursor.getRange(start, cursor.index)) : null;
        boolean append = cursor.accept("+");
        cursor.expect("=");
        if (!cursor.accept("(")) {
            return new Assignment(name, subscript, append, false, List.of(words.parseOptionalWord()));
        }
        List<Word> elements = new ArrayList<>();
        for (skipNewlines(); !cursor.accept(")"); skipNewlines()) {
            elements.add(words.parseWord());
        }
        return new Assignment(name, subscript, append, true, elements);
    }

    private boolean acceptEmptyParentheses() {
        skipBlanks();
        int start = cursor.index;
        if (cursor.accept("(")) {
            skipBlanks();
            if (cursor.accept(")")) {
                return true;
            }
        }
        cursor.index = start;
        return false;
    }

    private boolean acceptRedirect(List<Redirect> redirects) {
        int start = cursor.index;
        int descriptor = -1;
        if (cursor.accept("{")) {
            // The shell allocates a descriptor from 10 upwards for {name}>file.
            descriptor = 10;
            if (words.readName().isEmpty() || !cursor.accept("}")) {
                cursor.index = start;
                return false;
            }
        }
        while (cursor.isAtAnyOf("0123456789") && cursor.index - start < 9) {
            descriptor = Math.max(descriptor, 0) * 10 + cursor.text.charAt(cursor.index++) - '0';
        }
        if (cursor.isAtAnyOf(descriptor < 0 ? "<>&" : "<>") && cursor.peek(1) != '(') {
            for (String operator : REDIRECT_OPERATORS) {
                if (cursor.accept(operator)) {
                    redirects.add(
                            parseRedirect(descriptor >= 0 ? descriptor : operator.startsWith("<") ? 0 : 1, operator));
                    return true;
                }
            }
        }
        cursor.index = start;
        return false;
    }

    private Redirect parseRedirect(int descriptor, String operator) {
        skipBlanks();
        int start = cursor.index;
        Redirect redirect = new Redirect(descriptor, operator, words.parseWord());
        if (operator.equals("<<") || operator.equals("<<-")) {
            StringBuilder delimiter = new StringBuilder();
            for (Part part : redirect.target.parts()) {
                delimiter.append(
                        switch (part) {
                            case Literal literal -> literal.text();
                            case Parameter parameter -> parameter.written();
                            case Substitution substitution -> substitution.written();
                            case Arithmetic arithmetic -> arithmetic.written();
                        });
            }
            boolean quoted = !cursor.text.substring(start, cursor.index).contentEquals(delimiter);
            pendingHereDocuments.add(new HereDocument(redirect, delimiter.toString(), quoted));
            redirect.target = new Word(List.of(), redirect.target.range());
        }
        return redirect;
    }

    private void readHereDocument(HereDocument document) {
        int start = cursor.index;
        int end = start;
        StringBuilder body = new StringBuilder();
        while (cursor.peek() != END) {
            while (document.redirect.operator.equals("<<-") && cursor.peek() == '\t') {
                cursor.index++;
            }
            if (substitutionDepth > 0
                    && cursor.isAt(document.delimiter)
                    && cursor.peek(document.delimiter.length()) == ')') {
                cursor.index += document.delimiter.length();
                break;
            }
            String line = readHereDocumentLine(!document.quoted);
            if (line.equals(document.delimiter)) {
                break;
            }
            body.append(line).append('\n');
            end = cursor.index;
        }
        List<Part> parts = document.quoted
                ? List.of(new Literal(body.toString(), true))
                : new BashParser(cursor.openDerived(body.toString(), start, end)).words.parseHereDocumentBody();
        document.redirect.target = new Word(parts, cursor.getRange(start, end));
    }

    private String readHereDocumentLine(boolean joinsContinuations) {
        StringBuilder line = new StringBuilder();
        while (cursor.peek() != END && !cursor.accept("\n")) {
            if (joinsContinuations && cursor.accept("\\\\")) {
                line.append("\\\\");
            } else if (!joinsContinuations || !cursor.accept("\\\n")) {
                line.append(cursor.text.charAt(cursor.index++));
            }
        }
        return line.toString();
    }

    /** Skips blanks, and returns the next word if it is short enough to be a reserved word. */
    private String peekKeyword() {
        skipBlanks();
        for (int length = 0; length <= KEYWORD_CHARS; length++) {
            int next = cursor.peek(length);
            if (next == END || BashWordParser.METACHARACTERS.indexOf(next) >= 0) {
                return cursor.text.substring(cursor.index, cursor.index + length);
            }
        }
        return "";
    }

    private boolean acceptKeyword(String keyword) {
        skipBlanks();
        return cursor.isAt(keyword) && peekKeyword().equals(keyword) && cursor.accept(keyword);
    }

    private void expectKeyword(String keyword) {
        if (!acceptKeyword(keyword)) {
            throw cursor.createError("'" + keyword + "'");
        }
    }

    private void skipBlanks() {
        while (cursor.peek() == ' ' || cursor.peek() == '\t' || (cursor.peek() == '\\' && cursor.peek(1) == '\n')) {
            cursor.index += cursor.peek() == '\\' ? 2 : 1;
        }
        if (cursor.peek() == '#') {
            cursor.index = cursor.findLineEnd();
        }
    }

    private void skipNewlines() {
        for (skipBlanks(); cursor.accept("\n"); skipBlanks()) {
            for (HereDocument document : pendingHereDocuments) {
                readHereDocument(document);
            }
            pendingHereDocuments.clear();
        }
    }
}
