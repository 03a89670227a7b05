package dev.hookbeans.harness.internal.scan;

import dev.hookbeans.Limits;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.TextFile;
import java.nio.file.Path;

/** Reads the source files that patterns check. */
public final class SourceFileReader {

    private SourceFileReader() {}

    /**
     * The text of a file; empty if it is missing.
     *
     * @throws DocumentException if it is too large to scan or cannot be read
     */
    public static String readText(Path file) {
        if (file.toFile().length() > Limits.SCANNED_FILE_BYTES) {
            throw new DocumentException.Read(
                    file, "The file is larger than the limit of " + (Limits.SCANNED_FILE_BYTES >> 20) + " MB.");
        }
        return TextFile.read(file).text();
    }
}
