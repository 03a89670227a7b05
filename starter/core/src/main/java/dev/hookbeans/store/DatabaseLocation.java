package dev.hookbeans.store;

import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** A SQLite file, SQLite in memory, a PostgreSQL URL, or the host's {@code dataSource}. */
record DatabaseLocation(
        String url, @Nullable Path file, @Nullable DataSource dataSource) {

    static final DatabaseLocation MEMORY = new DatabaseLocation("jdbc:sqlite::memory:", null, null);
    static final int BUSY_TIMEOUT_MILLIS = 3_000;

    private static final String CORRUPT_INFIX = ".corrupt-";
    private static final String SQLITE = "jdbc:sqlite:";

    static DatabaseLocation ofFile(Path file) {
        // A URI, so that a `?` in a directory name is not parsed as the start of the options.
        return new DatabaseLocation(SQLITE + file.toUri(), file.toAbsolutePath(), null);
    }

    static DatabaseLocation of(String url) {
        if (url.equals(MEMORY.url)) {
            return MEMORY;
        }
        if (url.startsWith(SQLITE)) {
            return ofFile(Path.of(url.substring(SQLITE.length())));
        }
        if (url.startsWith("jdbc:postgresql:")) {
            return new DatabaseLocation(url, null, null);
        }
        throw new IllegalArgumentException("The store's URL must start with jdbc:sqlite: or jdbc:postgresql:.");
    }

    boolean exists() {
        return file == null || Files.exists(file);
    }

    static DatabaseLocation of(DataSource dataSource) {
        return new DatabaseLocation("in the application's DataSource", null, dataSource);
    }

    /** Creates the database object without connecting. {@code fileConnectionCount} is the maximum for a SQLite file. */
    Database createDatabase(SchemaMigrator schema, int fileConnectionCount) {
        return url.startsWith(SQLITE)
                ? new SqliteDatabase(this, schema, fileConnectionCount)
                : new PostgresDatabase(this, schema);
    }

    Connection connect() throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        config.enforceForeignKeys(true);
        config.setGetGeneratedKeys(false);
        return config.createConnection(url);
    }

    /**
     * Creates the file with owner-only permissions. SQLite would make it world-readable, and its side files inherit
     * this file's mode.
     */
    void createFile() throws IOException {
        if (file == null || Files.exists(file)) {
            return;
        }
        OwnerOnlyFiles.createDirectory(file.resolveSibling(""));
        try {
            if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            } else {
                Files.createFile(file);
            }
        } catch (FileAlreadyExistsException _) {
            // Another process has already created the file.
        }
    }

    /** Returns a key that changes when the file is deleted or replaced, which invalidates open connections. */
    Object readFileKey() {
        try {
            return file == null
                    ? url
                    : Objects.requireNonNullElse(
                            Files.readAttributes(file, BasicFileAttributes.class)
                                    .fileKey(),
                            url);
        } catch (IOException _) {
            return new Object();
        }
    }

    /** Renames the file and its side files, and returns its new name. */
    Path renameCorruptFile() throws IOException {
        Path corrupt = Objects.requireNonNull(file);
        String name = corrupt.getFileName().toString();
        String newName = name + CORRUPT_INFIX + System.currentTimeMillis();
        for (String suffix : List.of("-wal", "-shm", "")) {
            if (Files.exists(corrupt.resolveSibling(name + suffix))) {
                Files.move(corrupt.resolveSibling(name + suffix), corrupt.resolveSibling(newName + suffix));
            }
        }
        return corrupt.resolveSibling(newName);
    }

    /** Deletes the files that {@link #renameCorruptFile} renamed before {@code beforeMillis}. */
    void deleteCorruptCopies(long beforeMillis) throws IOException {
        if (file == null) {
            return;
        }
        Pattern names = Pattern.compile(Pattern.quote(file.getFileName() + CORRUPT_INFIX) + "(\\d{1,18})(-wal|-shm)?");
        try (DirectoryStream<Path> siblings = Files.newDirectoryStream(file.resolveSibling(""))) {
            for (Path sibling : siblings) {
                Matcher name = names.matcher(sibling.getFileName().toString());
                if (name.matches() && Long.parseLong(name.group(1)) < beforeMillis) {
                    Files.deleteIfExists(sibling);
                }
            }
        }
    }

    /** Omits a URL's options, which hold the password. */
    @Override
    public String toString() {
        return file != null ? file.toString() : url.replaceFirst("\\?.*", "").replaceFirst("//.*@", "//");
    }
}
