package dev.hookbeans.transcript;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Streams the transcript at an event's {@code transcript_path} line by line.
 *
 * <p>The file is written asynchronously. A missing file, as at the first prompt, has no lines, and a partially written
 * last line is skipped.
 */
public record Transcript(Path file) {

    /** The number of response ids tracked for deduplication. The lines of one response are close together. */
    private static final int MAX_PENDING_RESPONSES = 1024;

    /**
     * Returns the lines in order. The caller must close the stream.
     *
     * @throws UncheckedIOException if the file is unreadable or a line exceeds the size limit
     */
    public Stream<TranscriptLine> lines() {
        InputStream in = openStream();
        LineReader reader = new LineReader(in);
        var lines = new Spliterators.AbstractSpliterator<TranscriptLine>(Long.MAX_VALUE, Spliterator.ORDERED) {
            @Override
            public boolean tryAdvance(Consumer<? super TranscriptLine> action) {
                while (readNextLine(reader)) {
                    TranscriptLine line = reader.isBlank() ? null : decodeLine(reader);
                    if (line != null) {
                        action.accept(line);
                        return true;
                    }
                }
                return false;
            }
        };
        return StreamSupport.stream(lines, false).onClose(() -> closeStream(in));
    }

    /** Sums the session's token usage. Each response counts once, with the usage in its last line. */
    public TokenUsage usage() {
        Map<String, TokenUsage> pendingUsage = new LinkedHashMap<>();
        TokenUsage completedUsage = TokenUsage.NONE;
        try (Stream<TranscriptLine> lines = lines()) {
            for (var iterator = lines.iterator(); iterator.hasNext(); ) {
                if (iterator.next() instanceof TranscriptLine.Assistant response) {
                    pendingUsage.put(
                            response.messageId().isEmpty() ? "line " + response.number() : response.messageId(),
                            response.usage());
                }
                if (pendingUsage.size() > MAX_PENDING_RESPONSES) {
                    var eldest = pendingUsage.values().iterator();
                    completedUsage = completedUsage.plus(eldest.next());
                    eldest.remove();
                }
            }
        }
        return pendingUsage.values().stream().reduce(completedUsage, TokenUsage::plus);
    }

    private static @Nullable TranscriptLine decodeLine(LineReader line) {
        try {
            JsonNode json = line.parseJson();
            return switch (json.path("type").asString("")) {
                case "user" -> new TranscriptLine.User(line.getLineNumber(), json);
                case "assistant" -> new TranscriptLine.Assistant(line.getLineNumber(), json);
                default -> new TranscriptLine.Other(line.getLineNumber(), json);
            };
        } catch (JacksonException e) {
            return line.isTerminated()
                    ? new TranscriptLine.Unreadable(line.getLineNumber(), e.getOriginalMessage())
                    : null;
        }
    }

    private InputStream openStream() {
        try {
            return Files.newInputStream(file);
        } catch (NoSuchFileException _) {
            return InputStream.nullInputStream();
        } catch (IOException e) {
            throw createReadException(e);
        }
    }

    private boolean readNextLine(LineReader reader) {
        try {
            return reader.readNextLine();
        } catch (IOException e) {
            throw createReadException(e);
        }
    }

    private void closeStream(InputStream in) {
        try {
            in.close();
        } catch (IOException e) {
            throw createReadException(e);
        }
    }

    private UncheckedIOException createReadException(IOException cause) {
        return new UncheckedIOException("Cannot read the transcript " + file + ": " + cause.getMessage(), cause);
    }
}
