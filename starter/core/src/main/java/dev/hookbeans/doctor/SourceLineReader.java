package dev.hookbeans.doctor;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.TextFile;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the source lines that findings refer to, with secrets masked. Caches the last file. */
final class SourceLineReader {

    private @Nullable Path file;
    private List<String> lines = List.of();

    /** Returns the masked line at {@code origin}. Empty for a directory, and for a missing or unreadable file. */
    String readLine(Origin origin) {
        if (!origin.file().equals(file)) {
            file = origin.file();
            try {
                lines = List.of(
                        Secrets.maskText(TextFile.read(origin.file()).text()).split("\r?\n", -1));
            } catch (DocumentException _) {
                lines = List.of();
            }
        }
        String line = origin.line() > 0 && origin.line() <= lines.size() ? lines.get(origin.line() - 1) : "";
        // Masks are numbered across the file, so the numbers are removed to make a line independent of the others.
        return line.replaceAll(Pattern.quote(Secrets.MASK) + "\\(\\d+\\)", Secrets.MASK);
    }

    /** Formats {@code file} with forward slashes, relative to {@code base} if it is under it. */
    static String formatPath(Path file, Path base) {
        String name = file.startsWith(base) ? base.relativize(file).toString() : file.toString();
        return name.isEmpty() ? "." : name.replace(File.separatorChar, '/');
    }
}
