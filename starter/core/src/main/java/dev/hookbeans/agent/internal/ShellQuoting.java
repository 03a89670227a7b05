package dev.hookbeans.agent.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.CommandLines;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Quotes command-line arguments for each supported shell syntax. */
public enum ShellQuoting {
    POSIX("[\\w@%+=:,./-]+"),
    /** The rules of {@code CommandLineToArgvW}. Quoting also escapes {@code cmd.exe} operators, but not {@code %}. */
    WIN32("[\\w@+:./\\\\-]+"),
    POWERSHELL("[A-Za-z_/][\\w:./\\\\-]*|--?[A-Za-z][\\w-]*");

    private final Pattern unquotedPattern;

    ShellQuoting(String unquotedPattern) {
        this.unquotedPattern = Pattern.compile(unquotedPattern);
    }

    /** Returns {@code word} as a single shell word, quoted only if necessary. */
    public String quote(Object word) {
        String text = word.toString();
        if (unquotedPattern.matcher(text).matches()) {
            return text;
        }
        return switch (this) {
            case POSIX -> "'" + text.replace("'", "'\\''") + "'";
            // Backslashes are special only before a quote, the closing one included.
            case WIN32 -> '"' + text.replaceAll("(\\\\+)(?=\"|\\z)", "$1$1").replace("\"", "\\\"") + '"';
            case POWERSHELL -> toPowerShellLiteral(text);
        };
    }

    /** Returns a PowerShell string literal, always quoted. Curly quotes are escaped because they also terminate it. */
    public static String toPowerShellLiteral(Object text) {
        return "'" + text.toString().replaceAll("['\u2018-\u201B]", "$0$0") + "'";
    }

    /** Builds a command line from {@code words}: the executable followed by its arguments. */
    public String formatCommandLine(List<String> words) {
        String line = words.stream().map(this::quote).collect(Collectors.joining(" "));
        return this == POWERSHELL ? "& " + line : line;
    }

    /** Returns the form of {@code command} for this syntax if {@code os} is Windows, otherwise the POSIX form. */
    String selectCommandLine(CommandLines command, UserEnvironment.OperatingSystem os) {
        String windowsLine = this == WIN32 ? command.win32() : command.powerShell();
        return os == UserEnvironment.OperatingSystem.WINDOWS && windowsLine != null ? windowsLine : command.posix();
    }
}
