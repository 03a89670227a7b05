package dev.hookbeans.shell;

import static dev.hookbeans.shell.SourceCursor.END;

import dev.hookbeans.shell.Syntax.*;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses PowerShell's simple commands, pipelines and assignments. Any other statement is searched for blocks and
 * parentheses, whose commands may run any number of times.
 */
final class PowerShellParser {

    private static final String WORD_TERMINATORS = " \t\r\n;|&)},>";
    private static final Set<String> KEYWORDS = Set.of(
            "if",
            "elseif",
            "else",
            "foreach",
            "for",
            "while",
            "do",
            "switch",
            "try",
            "catch",
            "finally",
            "function",
            "param");

    private final SourceCursor cursor;

    /** The blocks in the statement that is being parsed. */
    private List<Node> blocks = new ArrayList<>();

    PowerShellParser(SourceCursor cursor) {
        this.cursor = cursor;
    }

    /** Parses one statement, or returns null at the end. */
    @Nullable
    Node parseStatement() {
        skipSeparators();
        if (cursor.isAtAnyOf(")}")) {
            throw cursor.createError("a command");
        }
        return cursor.peek() == END ? null : parseChain();
    }

    private Node parseBlock(String close) {
        cursor.budget.enterLevel();
        List<Node> nodes = new ArrayList<>();
        for (skipSeparators(); cursor.peek() != END && !cursor.isAtAnyOf(")}"); skipSeparators()) {
            nodes.add(parseChain());
        }
        cursor.expect(close);
        cursor.budget.exitLevel();
        return new Sequence(nodes);
    }

    private Node parseChain() {
        Node first = parsePipeline();
        List<List<Node>> groups = new ArrayList<>();
        int previousOperator = END;
        while (cursor.isAt("&&") || cursor.isAt("||")) {
            if (cursor.peek() != previousOperator) {
                groups.add(new ArrayList<>());
            }
            previousOperator = cursor.peek();
            cursor.index += 2;
            skipSeparators();
            groups.getLast().add(parsePipeline());
        }
        cursor.accept("&");
        return groups.isEmpty() ? first : new AndOr(first, groups);
    }

    private Node parsePipeline() {
        List<Node> stages = new ArrayList<>(List.of(parseCommand()));
        while (!cursor.isAt("||") && cursor.accept("|")) {
            skipSeparators();
            stages.add(parseCommand());
        }
        return stages.size() == 1 ? stages.getFirst() : new Pipeline(stages);
    }

    private Node parseCommand() {
        cursor.budget.countParsedWord();
        skipBlanks();
        int start = cursor.index;
        String variable = acceptAssignmentTarget();
        if (variable != null) {
            return parseAssignment(variable, start);
        }
        List<Node> outerBlocks = blocks;
        blocks = new ArrayList<>();
        boolean invoked = cursor.accept("&") || cursor.accept(". ");
        boolean expression = !invoked && cursor.isAtAnyOf("$\"'([@{-!0123456789");
        List<Word> words = new ArrayList<>();
        List<Redirect> redirects = new ArrayList<>();
        int end = cursor.index;
        for (skipBlanks(); cursor.peek() != END && !cursor.isAtAnyOf("\n;|&)}"); skipBlanks()) {
            if (cursor.peek() == '>' || (cursor.isAtAnyOf("123456*") && cursor.peek(1) == '>')) {
                int descriptor = cursor.peek() == '>' ? 1 : Math.max(1, cursor.text.charAt(cursor.index++) - '0');
                String operator = cursor.isAt(">>") ? ">>" : cursor.isAt(">&") ? ">&" : ">";
                cursor.expect(operator);
                skipBlanks();
                redirects.add(new Redirect(descriptor, operator, parseWord()));
            } else if (!cursor.accept(",")) {
                words.add(parseWord());
            }
            end = cursor.index;
        }
        SourceRange range = cursor.getRange(start, end);
        List<Node> nodes = new ArrayList<>();
        if (!words.isEmpty()
                && (expression
                        || KEYWORDS.contains(words.getFirst().getPlainText().toLowerCase(Locale.ROOT)))) {
            if (expression && words.size() == 1) {
                // A value on its own is written to the pipeline.
                words.addFirst(new Word(List.of(new Literal("Write-Output", true)), range));
            } else {
                nodes.add(new Expansions(words));
                words = List.of();
            }
        }
        if (!words.isEmpty() || !redirects.isEmpty()) {
            nodes.add(new Simple(List.of(), words, redirects, false, range));
        }
        blocks.forEach(block -> nodes.add(new Loop(block)));
        blocks = outerBlocks;
        return new Sequence(nodes);
    }

    private @Nullable String acceptAssignmentTarget() {
        int start = cursor.index;
        if (cursor.accept("$")) {
            String name = readVariableName();
            skipBlanks();
            if (cursor.accept("=")) {
                return name;
            }
        }
        cursor.index = start;
        return null;
    }

    private Node parseAssignment(String variable, int start) {
        cursor.budget.enterLevel();
        skipBlanks();
        int valueStart = cursor.index;
        Part value = new Substitution(parsePipeline(), true, true, cursor.getSourceExcerpt(valueStart));
        cursor.budget.exitLevel();
        Word word = new Word(List.of(value), cursor.getRange(valueStart, cursor.index));
        Assignment assignment = new Assignment(variable, null, false, false, List.of(word));
        return new Simple(List.of(assignment), List.of(), List.of(), false, cursor.getRange(start, cursor.index));
    }

    private Word parseWord() {
        cursor.budget.countParsedWord();
        int start = cursor.index;
        PartList parts = new PartList();
        if (cursor.accept("@'")) {
            parts.addQuoted(cursor.readUntil("\n'@").strip());
        } else if (cursor.accept("@\"")) {
            parseExpandable(parts, "\n\"@");
        } else if (cursor.isAt("~\\")) {
            cursor.index++;
            parts.add(new Parameter("HOME", true, "~"));
        }
        while (cursor.peek() != END && !cursor.isAtAnyOf(WORD_TERMINATORS)) {
            int partStart = cursor.index;
            if (cursor.isAtAnyOf("({") && partStart > start && cursor.text.charAt(partStart - 1) != '@') {
                // The block of `if(...)` or `try{` is a word of its own.
                break;
            }
            char character = cursor.text.charAt(cursor.index++);
            switch (character) {
                case '\'' -> {
                    parts.addQuoted(cursor.readUntil("'"));
                    if (cursor.peek() == '\'') {
                        parts.addQuoted("'");
                    }
                }
                case '"' -> {
                    parseExpandable(parts, "\"");
                    if (cursor.peek() == '"') {
                        parts.addQuoted("\"");
                    }
                }
                case '`' -> parseEscape(parts);
                case '$' -> parseDollar(parts);
                case '(' ->
                    parts.add(new Substitution(parseBlock(")"), true, true, cursor.getSourceExcerpt(partStart)));
                case '{' -> {
                    Node block = parseBlock("}");
                    blocks.add(block);
                    parts.addQuoted(ShellWord.encodeUnknown(cursor.getSourceExcerpt(partStart)));
                }
                default -> parts.addCharacter(character, false);
            }
        }
        if (cursor.index == start) {
            throw cursor.createError("a word");
        }
        return new Word(parts.build(), cursor.getRange(start, cursor.index));
    }

    private void parseExpandable(PartList parts, String terminator) {
        parts.addQuoted("");
        while (cursor.peek() != END && !cursor.isAt(terminator)) {
            char character = cursor.text.charAt(cursor.index++);
            switch (character) {
                case '`' -> parseEscape(parts);
                case '$' -> parseDollar(parts);
                // Cmdlets expand wildcards themselves, in quoted paths too.
                default -> parts.addCharacter(character, character != '*');
            }
        }
        cursor.expect(terminator);
    }

    private void parseEscape(PartList parts) {
        if (cursor.peek() != END) {
            char name = cursor.text.charAt(cursor.index++);
            int index = "nrt".indexOf(name);
            parts.addCharacter(index < 0 ? name : "\n\r\t".charAt(index), true);
        }
    }

    private void parseDollar(PartList parts) {
        int start = cursor.index - 1;
        if (cursor.accept("(")) {
            parts.add(new Substitution(parseBlock(")"), true, true, cursor.getSourceExcerpt(start)));
            return;
        }
        String name = readVariableName();
        if (name.isEmpty()) {
            parts.addCharacter('$', true);
        } else if (name.equals("NULL")) {
            parts.addQuoted("");
        } else {
            parts.add(new Parameter(name.equals("USERPROFILE") ? "HOME" : name, true, cursor.getSourceExcerpt(start)));
        }
    }

    /** Returns the name in upper case, since names ignore case, and without the drive {@code env:}. */
    private String readVariableName() {
        if (cursor.accept("{")) {
            return cursor.readUntil("}").toUpperCase(Locale.ROOT).replace("ENV:", "");
        }
        if (cursor.text.regionMatches(true, cursor.index, "env:", 0, "env:".length())) {
            cursor.index += "env:".length();
        }
        int start = cursor.index;
        while (BashWordParser.isNameCharacter(cursor.peek())) {
            cursor.index++;
        }
        return cursor.text.substring(start, cursor.index).toUpperCase(Locale.ROOT);
    }

    private void skipBlanks() {
        while (true) {
            if (cursor.isAtAnyOf(" \t\r")) {
                cursor.index++;
            } else if (cursor.accept("<#")) {
                cursor.readUntil("#>");
            } else if (cursor.peek() == '#') {
                cursor.index = cursor.findLineEnd();
            } else if (!cursor.accept("`\n") && !cursor.accept("`\r\n")) {
                return;
            }
        }
    }

    private void skipSeparators() {
        do {
            skipBlanks();
        } while (cursor.accept("\n") || cursor.accept(";"));
    }
}
