package dev.hookbeans.document;

import java.nio.file.Path;

/** A location in a file. Lines and columns start at 1. */
public record Origin(Path file, int line, int column) {

    /** Returns the start of {@code file}, for findings about the entire file. */
    public static Origin of(Path file) {
        return new Origin(file, 1, 1);
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
