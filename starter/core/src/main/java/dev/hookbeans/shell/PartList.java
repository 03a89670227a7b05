package dev.hookbeans.shell;

import dev.hookbeans.shell.Syntax.Literal;
import dev.hookbeans.shell.Syntax.Part;
import java.util.ArrayList;
import java.util.List;

/** Collects the parts of a word, and merges adjacent characters with the same quoting into one literal. */
final class PartList {

    private final List<Part> parts = new ArrayList<>(2);
    private final StringBuilder pendingText = new StringBuilder();
    private boolean pendingQuoted;
    private boolean pending;

    void addCharacter(char character, boolean quoted) {
        startLiteral(quoted);
        pendingText.append(character);
    }

    void addQuoted(String text) {
        startLiteral(true);
        pendingText.append(text);
    }

    void add(Part part) {
        flushLiteral();
        parts.add(part);
    }

    List<Part> build() {
        flushLiteral();
        return List.copyOf(parts);
    }

    private void startLiteral(boolean quoted) {
        if (quoted != pendingQuoted) {
            flushLiteral();
        }
        pendingQuoted = quoted;
        pending = true;
    }

    private void flushLiteral() {
        if (pending) {
            parts.add(new Literal(pendingText.toString(), pendingQuoted));
            pendingText.setLength(0);
            pending = false;
        }
    }
}
