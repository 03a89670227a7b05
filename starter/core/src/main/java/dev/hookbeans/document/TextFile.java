package dev.hookbeans.document;

import dev.hookbeans.Limits;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A snapshot of a file, which may be missing. An edit starts from a snapshot and detects later changes. */
public final class TextFile {

    private static final String BOM = "\uFEFF";

    private final Path path;
    private final byte @Nullable [] bytes;
    private final Charset charset;
    private final boolean bom;
    private final String text;
    private volatile int @Nullable [] lineStarts;

    TextFile(Path path, byte @Nullable [] bytes) {
        this.path = path;
        this.bytes = bytes;
        // Windows PowerShell saves UTF-16LE with a byte order mark, and Claude Code reads it.
        boolean utf16 = bytes != null && bytes.length > 1 && bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE;
        this.charset = utf16 ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_8;
        String decoded = bytes == null ? "" : new String(bytes, charset);
        this.bom = decoded.startsWith(BOM);
        this.text = bom ? decoded.substring(1) : decoded;
    }

    /**
     * Reads a file. A missing one has empty text.
     *
     * @throws DocumentException.Read if it is there but cannot be read
     */
    public static TextFile read(Path path) {
        return new TextFile(path, readBytes(path));
    }

    /** Returns a snapshot of {@code text}, such as an editor's buffer, as if it had been read from {@code path}. */
    public static TextFile of(Path path, String text) {
        return new TextFile(path, text.getBytes(StandardCharsets.UTF_8));
    }

    static byte @Nullable [] readBytes(Path path) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                String kind = attributes.isDirectory() ? "a directory" : "a device, pipe or socket";
                throw new DocumentException.Read(path, "This is " + kind + ", not a file.");
            }
            if (attributes.size() > Limits.FILE_BYTES) {
                throw new DocumentException.Read(
                        path, "The file is larger than the limit of " + (Limits.FILE_BYTES >> 20) + " MB.");
            }
            return Files.readAllBytes(path);
        } catch (NoSuchFileException e) {
            return null;
        } catch (IOException e) {
            if (e instanceof FileSystemException && Files.isRegularFile(path.resolveSibling(""))) {
                return null;
            }
            throw new DocumentException.Read(path, e);
        }
    }

    public Path path() {
        return path;
    }

    public boolean exists() {
        return bytes != null;
    }

    /** The text without its byte order mark; line ends are as in the file. */
    public String text() {
        return text;
    }

    /** Returns the line ending of the first line; a line feed if there is only one line. */
    public String lineEnd() {
        int lineFeedIndex = text.indexOf('\n');
        return lineFeedIndex > 0 && text.charAt(lineFeedIndex - 1) == '\r' ? "\r\n" : "\n";
    }

    /** Returns the line and column of {@code offset}, an index into {@link #text()}. */
    public Origin origin(int offset) {
        int[] starts = getLineStarts();
        int found = Arrays.binarySearch(starts, offset);
        int line = found >= 0 ? found : -found - 2;
        return new Origin(path, line + 1, offset - starts[line] + 1);
    }

    /** The inverse of {@link #origin(int)}. */
    public int offset(Origin origin) {
        return getLineStarts()[origin.line() - 1] + origin.column() - 1;
    }

    private int[] getLineStarts() {
        int[] starts = lineStarts;
        if (starts == null) {
            starts = IntStream.rangeClosed(0, text.length())
                    .filter(index -> index == 0 || text.charAt(index - 1) == '\n')
                    .toArray();
            lineStarts = starts;
        }
        return starts;
    }

    /**
     * Plans to write {@code newText} with the file's encoding and byte order mark, creating the file if it is missing.
     *
     * @throws DocumentException.Write if the file has undecodable bytes, which the edit would destroy
     */
    public EditPlan replace(String newText) {
        if (exists() && newText.equals(text)) {
            return EditPlan.none();
        }
        if (exists() && !Arrays.equals(bytes, encode(text))) {
            Origin damaged = origin(Math.max(0, text.indexOf('\uFFFD')));
            throw new DocumentException.Write(
                    path, "Line " + damaged.line() + " is not valid " + charset + ". Save the file as UTF-8 first.");
        }
        return EditPlan.of(new FileChange(path, bytes, encode(newText), false));
    }

    /** Plans to write {@code content}, and to make the file executable if {@code executable} is set. */
    public EditPlan replace(byte[] content, boolean executable) {
        return EditPlan.of(new FileChange(path, bytes, content.clone(), executable));
    }

    /** A copy of the content as it is stored; empty for a missing file. */
    public byte[] bytes() {
        return bytes == null ? new byte[0] : bytes.clone();
    }

    /** Plans to delete the file. */
    public EditPlan delete() {
        return EditPlan.of(new FileChange(path, bytes, null, false));
    }

    private byte[] encode(String content) {
        return (bom ? BOM + content : content).getBytes(charset);
    }
}
