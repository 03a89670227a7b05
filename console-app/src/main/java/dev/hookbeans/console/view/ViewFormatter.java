package dev.hookbeans.console.view;

import dev.hookbeans.agent.internal.ShellQuoting;
import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Secrets;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.HtmlUtils;

/** Formats values for templates. Times use the system time zone, because the browser runs on the same machine. */
public record ViewFormatter(OpenProject project, FileAccessPolicy accessPolicy) {

    /** Returns the URL of the editor for {@code file}, in its default view. */
    public String getEditorUrl(Path file) {
        return project.getUrl("/file", "path", file);
    }

    /** Returns the URL of the editor at {@code origin}, or null if the file is not readable. */
    public @Nullable String findOriginUrl(Origin origin) {
        return accessPolicy.isReadable(origin.file())
                ? getEditorUrl(origin.file()) + "&view=text#L" + origin.line()
                : null;
    }

    /** Doubles a leading line break, because a browser drops the first one in a textarea. */
    public String escapeForTextarea(String text) {
        return text.startsWith("\n") || text.startsWith("\r") ? "\n" + text : text;
    }

    public String maskSecrets(String text) {
        return Secrets.mask(text);
    }

    /** Returns {@code file} as a quoted shell argument, relative to the project root if it is under it. */
    public String quotePath(Path file) {
        Path word = file.startsWith(project.getRoot())
                ? Path.of(".").resolve(project.getRoot().relativize(file))
                : file;
        return ShellQuoting.POSIX.quote(word);
    }

    public String formatOrigin(Origin origin) {
        return formatFile(origin.file()) + ":" + origin.line();
    }

    /** Escapes {@code message} as HTML, and renders text in backticks as code. */
    public String renderMessage(String message) {
        return HtmlUtils.htmlEscape(message).replaceAll("`([^`]+)`", "<code>$1</code>");
    }

    /** Formats {@code file} relative to the project root, or else to the home directory. */
    public String formatFile(Path file) {
        return file.startsWith(project.getRoot()) && !file.equals(project.getRoot())
                ? project.getRoot().relativize(file).toString()
                : abbreviateHome(file);
    }

    public String formatRelativePath(Path directory, Path file) {
        return directory.relativize(file).toString();
    }

    public String abbreviateHome(Object directory) {
        String home = project.getEnvironment().home() + File.separator;
        String text = directory.toString();
        return text.startsWith(home) ? "~" + text.substring(home.length() - 1) : text;
    }

    /** Returns the last segment of {@code path}, which may use another operating system's separator. */
    public String getFileName(Object path) {
        return path.toString().replaceFirst("(?s).*[/\\\\](?=.)", "");
    }

    public String formatCount(long count, String noun) {
        return formatNumber(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public String formatNumber(long number) {
        return String.format(Locale.ENGLISH, "%,d", number);
    }

    public String formatMicros(long micros) {
        if (micros < 1_000) {
            return micros + "\u00a0µs";
        }
        return micros < 1_000_000
                ? String.format(Locale.ENGLISH, micros < 10_000 ? "%.1f\u00a0ms" : "%.0f\u00a0ms", micros / 1e3)
                : String.format(Locale.ENGLISH, "%.1f\u00a0s", micros / 1e6);
    }

    /** The time of day, with the date unless that is today. */
    public String formatTime(Instant at) {
        ZoneId zone = ZoneId.systemDefault();
        return LocalDate.ofInstant(at, zone).equals(LocalDate.now(zone))
                ? formatTimeOfDay(at)
                : formatInstant(at, "d MMM HH:mm");
    }

    public String formatTimeOfDay(Instant at) {
        return formatInstant(at, "HH:mm:ss");
    }

    public String formatDateTime(Instant at) {
        return formatInstant(at, "d MMM yyyy, HH:mm:ss");
    }

    public String formatAge(Instant at) {
        Duration age = Duration.between(at, Instant.now());
        if (age.toMinutes() < 1) {
            return "just now";
        }
        if (age.toHours() < 1) {
            return age.toMinutes() + " min ago";
        }
        return (age.toDays() < 1 ? formatCount(age.toHours(), "hour") : formatCount(age.toDays(), "day")) + " ago";
    }

    /** Returns both ends of a long {@code id}, since some agents start theirs with a timestamp. */
    public String abbreviateId(String id) {
        return id.length() > 14 ? id.substring(0, 8) + "…" + id.substring(id.length() - 4) : id;
    }

    public String formatEnum(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static String formatInstant(Instant at, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(at.atZone(ZoneId.systemDefault()));
    }
}
