package dev.hookbeans.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;

/** Reads a stream on its own thread, and keeps its first and last bytes up to a limit. */
final class BoundedOutput {

    private final int headLimit;
    private final int tailLimit;
    private final ByteArrayOutputStream head = new ByteArrayOutputStream();
    private final Thread reader;

    /** A ring buffer, allocated once {@link #head} is full. */
    private byte[] tail = new byte[0];

    private long tailByteCount;

    BoundedOutput(InputStream stream, int maxBytes) {
        this.headLimit = maxBytes / 2;
        this.tailLimit = maxBytes - headLimit;
        // A read from a pipe would pin the carrier of a virtual thread.
        this.reader =
                Thread.ofPlatform().daemon().name("hookbeans-process-output").start(() -> readAll(stream));
    }

    private void readAll(InputStream stream) {
        try (stream) {
            byte[] buffer = new byte[8192];
            for (int length = stream.read(buffer); length >= 0; length = stream.read(buffer)) {
                append(buffer, length);
            }
        } catch (IOException _) {
            // Killing the process closes the stream.
        }
    }

    private synchronized void append(byte[] bytes, int length) {
        int headLength = Math.min(length, headLimit - head.size());
        head.write(bytes, 0, headLength);
        if (headLength < length && tail.length == 0) {
            tail = new byte[tailLimit];
        }
        for (int index = headLength; index < length; index++) {
            tail[(int) (tailByteCount++ % tailLimit)] = bytes[index];
        }
    }

    /** Returns whether the stream ended within {@code timeout}. */
    boolean awaitEnd(Duration timeout) throws InterruptedException {
        return reader.join(timeout);
    }

    synchronized boolean isTruncated() {
        return tailByteCount > tailLimit;
    }

    synchronized String getText() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        text.writeBytes(head.toByteArray());
        if (isTruncated()) {
            int oldestIndex = (int) (tailByteCount % tailLimit);
            text.writeBytes(("\n[" + (tailByteCount - tailLimit) + " bytes omitted]\n").getBytes(UTF_8));
            text.write(tail, oldestIndex, tailLimit - oldestIndex);
            text.write(tail, 0, oldestIndex);
        } else {
            text.write(tail, 0, (int) tailByteCount);
        }
        return text.toString(UTF_8);
    }
}
