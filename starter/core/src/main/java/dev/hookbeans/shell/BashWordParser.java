package dev.hookbeans.shell;

import static dev.hookbeans.shell.SourceCursor.END;

import dev.hookbeans.shell.Syntax.*;
import java.util.List;

/** Parses bash's words: every quoting form, parameters, and command, process and arithmetic substitutions. */
final class BashWordParser {

    static final String METACHARACTERS = " \t\n;&|()<>";

    private static final String SPECIAL_PARAMETERS = "@*#?-$!0123456789";
    private static final List<String> PARAMETER_OPERATORS =
            List.of(":-", ":=", ":?", ":+", "##", "%%", "//", "^^", ",,", "-", "=", "?", "+", "#", "%", "/");

    private final SourceCursor cursor;
    private final BashParser commands;

    BashWordParser(SourceCursor cursor, BashParser commands) {
        this.cursor = cursor;
        this.commands = commands;
    }

    boolean isAtWord() {
        return cursor.peek() != END && (!cursor.isAtAnyOf(METACHARACTERS) || isAtProcessSubstitution());
    }

    boolean isAtAssignment() {
        int start = cursor.index;
        boolean named = !readName().isEmpty();
        if (named && cursor.peek() == '[') {
            int depth = 0;
            do {
                depth += cursor.peek() == '[' ? 1 : cursor.peek() == ']' ? -1 : 0;
                cursor.index++;
            } while (depth > 0 && cursor.peek() != END && !cursor.isAtAnyOf(";\n"));
            cursor.budget.spendSteps(cursor.index - start);
        }
        boolean assignment = named && (cursor.isAt("=") || cursor.isAt("+="));
        cursor.index = start;
        return assignment;
    }

    /** Distinguishes {@code ((1))} from nested subshells, as in {@code ((a); b)}. */
    boolean isAtArithmetic() {
        if (!cursor.isAt("((")) {
            return false;
        }
        int distance = 2;
        for (int depth = 1; depth > 0 && cursor.peek(distance) != END; distance++) {
            depth += cursor.peek(distance) == '(' ? 1 : cursor.peek(distance) == ')' ? -1 : 0;
        }
        cursor.budget.spendSteps(distance);
        return cursor.peek(distance) == ')';
    }

    String readName() {
        int start = cursor.index;
        while (isNameCharacter(cursor.peek()) && (cursor.index > start || !cursor.isAtAnyOf("0123456789"))) {
            cursor.index++;
        }
        return cursor.text.substring(start, cursor.index);
    }

    static boolean isNameCharacter(int character) {
        return character == '_' || (character > 0 && character < 128 && Character.isLetterOrDigit(character));
    }

    Word parseWord() {
        if (!isAtWord()) {
            throw cursor.createError("a word");
        }
        return parseOptionalWord();
    }

    Word parseOptionalWord() {
        cursor.budget.countParsedWord();
        int start = cursor.index;
        PartList parts = new PartList();
        while (isAtWord()) {
            if (isAtProcessSubstitution()) {
                int substitutionStart = cursor.index;
                cursor.index += 2;
                parts.add(new Substitution(
                        commands.parseSubstitutionBody(), false, true, cursor.getSourceExcerpt(substitutionStart)));
            } else if (cursor.peek(1) == '(' && cursor.isAtAnyOf("?*+@!")) {
                parseExtendedGlob(parts);
            } else {
                parseUnquoted(parts);
            }
        }
        return new Word(parts.build(), cursor.getRange(start, cursor.index));
    }

    /** Parses the right operand of {@code =~}, in which parentheses and {@code |} are text. */
    Word parseRegularExpression() {
        int start = cursor.index;
        PartList parts = new PartList();
        for (int depth = 0; cursor.peek() != END && (depth > 0 || !cursor.isAtAnyOf(" \t\n)")); ) {
            depth += cursor.peek() == '(' ? 1 : cursor.peek() == ')' ? -1 : 0;
            parseUnquoted(parts);
        }
        return new Word(parts.build(), cursor.getRange(start, cursor.index));
    }

    /** Parses {@code ((...))}; {@code start} is the index of the dollar sign, if there is one. */
    Part parseArithmetic(int start) {
        cursor.index += 2;
        List<Part> parts = parseBalanced('(', ')');
        cursor.expect(")");
        return new Arithmetic(parts, cursor.getSourceExcerpt(start));
    }

    /** Parses what follows {@code [}, with the closing bracket. */
    List<Part> parseSubscript() {
        return parseBalanced('[', ']');
    }

    List<Part> parseHereDocumentBody() {
        PartList parts = new PartList();
        while (cursor.peek() != END) {
            parseQuoted(parts, "$`\\");
        }
        return parts.build();
    }

    private boolean isAtProcessSubstitution() {
        return cursor.peek(1) == '(' && cursor.isAtAnyOf("<>");
    }

    /** Parses an extended glob. The pattern is approximated by {@code *}, which matches at least the same names. */
    private void parseExtendedGlob(PartList parts) {
        cursor.index += 2;
        for (Part part : parseBalanced('(', ')')) {
            if (!(part instanceof Literal)) {
                parts.add(part);
            }
        }
        parts.addCharacter('*', false);
    }

    private List<Part> parseBalanced(char open, char close) {
        cursor.budget.enterLevel();
        PartList parts = new PartList();
        for (int depth = 0; cursor.peek() != END && (depth > 0 || cursor.peek() != close); ) {
            depth += cursor.peek() == open ? 1 : cursor.peek() == close ? -1 : 0;
            parseUnquoted(parts);
        }
        cursor.expect(String.valueOf(close));
        cursor.budget.exitLevel();
        return parts.build();
    }

    /** Parses one character, quoted string or expansion outside of quotes. */
    private void parseUnquoted(PartList parts) {
        char character = cursor.text.charAt(cursor.index++);
        switch (character) {
            case '\\' -> {
                if (!cursor.accept("\n")) {
                    parts.addCharacter(cursor.peek() == END ? '\\' : cursor.text.charAt(cursor.index++), true);
                }
            }
            case '\'' -> parts.addQuoted(cursor.readUntil("'"));
            case '"' -> parseDoubleQuoted(parts);
            case '`' -> parts.add(parseBackquoted(false));
            case '$' -> {
                if (cursor.accept("'")) {
                    parts.addQuoted(readAnsiString());
                } else if (cursor.peek() != '"') {
                    parseDollar(parts, false);
                }
            }
            default -> parts.addCharacter(character, false);
        }
    }

    private void parseDoubleQuoted(PartList parts) {
        if (cursor.peek() == '"' || cursor.isAt("\\\n")) {
            parts.addQuoted("");
        }
        while (cursor.peek() != END && cursor.peek() != '"') {
            parseQuoted(parts, "$`\\\"");
        }
        cursor.expect("\"");
    }

    /** Parses one character or expansion where a backslash escapes only {@code escapable}. */
    private void parseQuoted(PartList parts, String escapable) {
        char character = cursor.text.charAt(cursor.index++);
        switch (character) {
            case '\\' -> {
                if (!cursor.accept("\n")) {
                    parts.addCharacter(cursor.isAtAnyOf(escapable) ? cursor.text.charAt(cursor.index++) : '\\', true);
                }
            }
            case '`' -> parts.add(parseBackquoted(true));
            case '$' -> parseDollar(parts, true);
            default -> parts.addCharacter(character, true);
        }
    }

    private String readAnsiString() {
        int start = cursor.index;
        while (cursor.peek() != END && cursor.peek() != '\'') {
            cursor.index += cursor.peek() == '\\' && cursor.peek(1) != END ? 2 : 1;
        }
        cursor.expect("'");
        return BackslashEscapes.decode(cursor.text.substring(start, cursor.index - 1), true);
    }

    private Part parseBackquoted(boolean quoted) {
        int start = cursor.index;
        StringBuilder body = new StringBuilder();
        while (cursor.peek() != END && cursor.peek() != '`') {
            if (cursor.peek() == '\\' && (quoted ? "$`\\\"" : "$`\\").indexOf(cursor.peek(1)) >= 0) {
                cursor.index++;
            }
            body.append(cursor.text.charAt(cursor.index++));
        }
        cursor.expect("`");
        Node node = new BashParser(cursor.openDerived(body.toString(), start, cursor.index - 1)).parseAll();
        return new Substitution(node, true, quoted, cursor.getSourceExcerpt(start - 1));
    }

    private void parseDollar(PartList parts, boolean quoted) {
        int start = cursor.index - 1;
        if (isAtArithmetic()) {
            parts.add(parseArithmetic(start));
        } else if (cursor.accept("(")) {
            parts.add(new Substitution(commands.parseSubstitutionBody(), true, quoted, cursor.getSourceExcerpt(start)));
        } else if (cursor.accept("[")) {
            parts.add(new Arithmetic(parseSubscript(), cursor.getSourceExcerpt(start)));
        } else if (cursor.accept("{")) {
            parts.add(parseBracedParameter(start, quoted));
        } else if (cursor.isAtAnyOf(SPECIAL_PARAMETERS)) {
            parts.add(new Parameter(
                    String.valueOf(cursor.text.charAt(cursor.index++)), quoted, cursor.getSourceExcerpt(start)));
        } else if (isNameCharacter(cursor.peek())) {
            parts.add(new Parameter(readName(), quoted, cursor.getSourceExcerpt(start)));
        } else {
            parts.addCharacter('$', quoted);
        }
    }

    private Part parseBracedParameter(int start, boolean quoted) {
        if (cursor.isAtAnyOf(" \t\n|")) {
            // Bash 5.3 runs ${ command; } as a command substitution.
            cursor.accept("|");
            return new Substitution(commands.parseBracedList(), false, quoted, cursor.getSourceExcerpt(start));
        }
        cursor.budget.enterLevel();
        String operator =
                cursor.peek(1) == '}' ? "" : cursor.accept("#") ? "length" : cursor.accept("!") ? "indirect" : "";
        int nameStart = cursor.index;
        while (isNameCharacter(cursor.peek())) {
            cursor.index++;
        }
        if (cursor.index == nameStart && cursor.isAtAnyOf(SPECIAL_PARAMETERS)) {
            cursor.index++;
        }
        String name = cursor.text.substring(nameStart, cursor.index);
        List<Part> subscript = cursor.accept("[") ? parseSubscript() : List.of();
        if (cursor.peek() != '}') {
            operator = operator.isEmpty() ? readParameterOperator() : "other";
        }
        // Double quotes around the expansion apply to a default value, but not to a pattern.
        boolean quotedOperand =
                quoted && "-=?+".indexOf(operator.isEmpty() ? ' ' : operator.charAt(operator.length() - 1)) >= 0;
        PartList operand = new PartList();
        while (cursor.peek() != END && cursor.peek() != '}') {
            if (quotedOperand && cursor.peek() != '"') {
                parseQuoted(operand, "$`\\\"}");
            } else {
                parseUnquoted(operand);
            }
        }
        cursor.expect("}");
        cursor.budget.exitLevel();
        return new Parameter(name, subscript, operator, operand.build(), quoted, cursor.getSourceExcerpt(start));
    }

    private String readParameterOperator() {
        for (String operator : PARAMETER_OPERATORS) {
            if (cursor.accept(operator)) {
                return operator;
            }
        }
        return "other";
    }
}
