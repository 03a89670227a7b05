package dev.hookbeans.transcript;

import dev.hookbeans.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Splits a byte stream into lines. The buffer grows to the longest line, up to {@link Limits#TRANSCRIPT_LINE_BYTES}.
 */
final class LineReader {

    private static final JsonMapper MAPPER = new JsonMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxTokenCount(Limits.JSON_TOKENS)
                    .build())
            .build());

    private final InputStream in;
    private byte[] buffer = new byte[64 << 10];
    private int bufferedBytes;
    private int lineStart;
    private int lineEnd = -1;
    private long lineNumber;
    private boolean terminated = true;

    LineReader(InputStream in) {
        this.in = in;
    }

    /** Advances to the next line. Returns false at the end of the stream. */
    boolean readNextLine() throws IOException {
        if (!terminated) {
            return false;
        }
        lineNumber++;
        lineStart = lineEnd + 1;
        lineEnd = lineStart;
        do {
            while (lineEnd < bufferedBytes && buffer[lineEnd] != '\n') {
                lineEnd++;
            }
        } while (lineEnd == bufferedBytes && fillBuffer());
        terminated = lineEnd < bufferedBytes;
        return terminated || lineEnd > lineStart;
    }

    private boolean fillBuffer() throws IOException {
        System.arraycopy(buffer, lineStart, buffer, 0, bufferedBytes - lineStart);
        bufferedBytes -= lineStart;
        lineEnd -= lineStart;
        lineStart = 0;
        if (bufferedBytes >= Limits.TRANSCRIPT_LINE_BYTES) {
            throw new IOException(
                    "line " + lineNumber + " is longer than " + (Limits.TRANSCRIPT_LINE_BYTES >> 20) + " MB");
        }
        if (bufferedBytes == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * bufferedBytes);
        }
        int bytesRead = in.read(buffer, bufferedBytes, buffer.length - bufferedBytes);
        bufferedBytes += Math.max(bytesRead, 0);
        return bytesRead >= 0;
    }

    long getLineNumber() {
        return lineNumber;
    }

    /** Whether the current line ends with a newline. If not, Claude Code may still be writing it. */
    boolean isTerminated() {
        return terminated;
    }

    boolean isBlank() {
        for (int i = lineStart; i < lineEnd; i++) {
            if (!Character.isWhitespace(buffer[i])) {
                return false;
            }
        }
        return true;
    }

    JsonNode parseJson() {
        return MAPPER.readTree(buffer, lineStart, lineEnd - lineStart);
    }
}
