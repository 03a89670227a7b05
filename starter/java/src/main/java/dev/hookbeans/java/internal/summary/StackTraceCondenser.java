package dev.hookbeans.java.internal.summary;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reduces a printed stack trace to its message, its root cause and the project's own frames. */
final class StackTraceCondenser {

    private static final int MAX_MESSAGE_LINES = 12;
    private static final int MAX_FRAMES = 3;

    /** Groups: the class, the method, the file and the line. The prefix names a class loader or a module. */
    private static final Pattern FRAME =
            Pattern.compile("at (?:[^\\s(]*/)?([\\w.$]+)\\.([^.]+?)\\(([^:()]*)(:\\d+)?\\)");

    private static final Pattern ELIDED_FRAMES = Pattern.compile("\\.\\.\\. \\d+ (more|common frames omitted)");
    private static final Pattern EXCEPTION_PACKAGE = Pattern.compile("^(?:[a-z]\\w*+\\.)++(?=[A-Z])");
    private static final Pattern ASSERTION_TYPE = Pattern.compile("^Assertion(Failed)?Error:\\s*");

    /** Matches the messages to which Spring appends the entire test configuration. */
    private static final Pattern CONTEXT_FAILURE =
            Pattern.compile(".*(Failed to load ApplicationContext|ApplicationContext failure threshold).*");

    private final ProjectSources sources;
    private final List<String> message = new ArrayList<>();
    private final List<String> frames = new ArrayList<>();
    private List<String> outerMessage = List.of();
    private List<String> outerFrames = List.of();
    private boolean inFrames;
    private boolean afterBlankLine;
    private boolean ended;
    private int messageIndent = -1;
    private int suppressedIndent = -1;

    StackTraceCondenser(ProjectSources sources) {
        this.sources = sources;
    }

    void accept(String line) {
        String text = line.strip();
        int indent = line.length() - line.stripLeading().length();
        // With -q, no line separates a trace from the next test's output.
        ended |= inFrames && afterBlankLine && !text.isEmpty() && !text.startsWith("Caused by:");
        afterBlankLine = text.isEmpty();
        if (ended || text.isEmpty() || (suppressedIndent >= 0 && indent >= suppressedIndent)) {
            return;
        }
        suppressedIndent = text.startsWith("Suppressed: ") ? indent : -1;
        messageIndent = messageIndent < 0 ? indent : messageIndent;
        Matcher frame = FRAME.matcher(text);
        if (text.startsWith("Caused by:")) {
            startCause();
            addMessageLine(text.substring("Caused by:".length()).strip());
        } else if (indent > messageIndent && frame.matches()) { // A message of soft assertions has unindented frames.
            inFrames = true;
            if (frames.size() < MAX_FRAMES && sources.contains(frame.group(1), frame.group(3))) {
                frames.add("at " + frame.group(3) + (frame.group(4) == null ? "" : frame.group(4)));
            }
        } else if (!inFrames
                && suppressedIndent < 0
                && !ELIDED_FRAMES.matcher(text).matches()) {
            addMessageLine(text);
        }
    }

    private void startCause() {
        if (outerMessage.isEmpty()) {
            outerMessage = List.copyOf(message);
        }
        if (!frames.isEmpty()) {
            outerFrames = List.copyOf(frames);
        }
        message.clear();
        frames.clear();
        inFrames = false;
    }

    private void addMessageLine(String text) {
        if (message.isEmpty()) {
            text = EXCEPTION_PACKAGE.matcher(text).replaceFirst("");
            text = ASSERTION_TYPE.matcher(text).replaceFirst("");
            text = CONTEXT_FAILURE.matcher(text).replaceFirst("$1");
            text = text.replace(
                    "ApplicationContext failure threshold", "Its ApplicationContext failed to load earlier");
        }
        if (!text.isEmpty() && message.size() <= MAX_MESSAGE_LINES) {
            message.add(message.size() == MAX_MESSAGE_LINES ? "..." : text);
        }
    }

    List<String> toLines() {
        List<String> lines = new ArrayList<>(outerMessage);
        for (int index = 0; index < message.size(); index++) {
            lines.add((index == 0 && !outerMessage.isEmpty() ? "Root cause: " : "") + message.get(index));
        }
        lines.addAll(frames.isEmpty() ? outerFrames : frames);
        return lines;
    }
}
