package dev.hookbeans.relay.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.agent.HookCommandOutput;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The relay's protocol, limited to what bash can do without starting a process. One connection carries one event.
 *
 * <pre>
 * listener: GREETING
 * relay:    TOKEN␀ name=value␀... ␀ PAYLOAD␀
 * listener: SEAL exit-code stdout-length⏎ STDOUT STDERR
 * </pre>
 *
 * The names are {@code agent}, {@code event}, {@code entry}, {@code guard}, {@code seconds}, the agent's {@code CLAUDE_}
 * variables, and {@code env.NAME} for each session variable, with an empty value if it is unset.
 */
final class RelayProtocol {

    /**
     * The exit code of a reply whose stdout is the reason why no hook received the event. A relay that passes it on as
     * an exit code exits with 2, which blocks.
     */
    static final int UNDELIVERED = 258;

    private static final int MAX_HEADER_BYTES = 1 << 20;

    private RelayProtocol() {}

    /** Reads the header fields. Throws {@link IOException} unless they start with {@code token}. */
    static Map<String, String> readHeader(InputStream in, String token) throws IOException {
        byte[] expected = encodeUtf8(token + "\0");
        if (!MessageDigest.isEqual(in.readNBytes(expected.length), expected)) {
            throw new IOException("Wrong token");
        }
        Map<String, String> fields = new HashMap<>();
        ByteArrayOutputStream field = new ByteArrayOutputStream();
        for (int remaining = MAX_HEADER_BYTES, next; remaining > 0 && (next = in.read()) >= 0; remaining--) {
            if (next != 0) {
                field.write(next);
            } else if (field.size() == 0) {
                return fields;
            } else {
                String[] pair = field.toString(StandardCharsets.UTF_8).split("=", 2);
                if (pair.length == 2 && (!pair[1].isEmpty() || pair[0].startsWith(RelayRequest.VARIABLE_PREFIX))) {
                    fields.put(pair[0], pair[1]);
                }
                field.reset();
            }
        }
        throw new EOFException("The request header has no terminator within " + MAX_HEADER_BYTES + " bytes");
    }

    /**
     * Reads the payload, or one byte more than {@link Limits#EVENT_BYTES}, which the dispatcher reports as too large.
     */
    static byte[] readPayload(InputStream in) throws IOException {
        byte[] buffer = new byte[4096];
        int size = 0;
        while (size <= Limits.EVENT_BYTES) {
            if (size == buffer.length) {
                buffer = Arrays.copyOf(buffer, (int) Math.min(size * 8L, Limits.EVENT_BYTES + 1L));
            }
            int read = in.read(buffer, size, buffer.length - size);
            if (read < 0) {
                throw new EOFException("Connection closed before the payload terminator, after " + size + " bytes");
            }
            size += read;
            if (buffer[size - 1] == 0) { // The terminator is always the last byte of a read.
                return Arrays.copyOf(buffer, size - 1);
            }
        }
        return buffer;
    }

    static byte[] encodeRequest(String token, RelayRequest request) {
        List<String> fields = new ArrayList<>(List.of(token));
        request.fields().forEach((name, value) -> fields.add(name + "=" + value));
        byte[] header = encodeUtf8(String.join("\0", fields) + "\0\0");
        byte[] frame = Arrays.copyOf(header, header.length + request.payload().length + 1);
        System.arraycopy(request.payload(), 0, frame, header.length, request.payload().length);
        return frame;
    }

    /** Encodes a response as one frame, because a second write could wait for the acknowledgement of the first. */
    static byte[] encodeResponse(String seal, HookCommandOutput response) {
        byte[] stdout = encodeUtf8(response.stdout());
        ByteArrayOutputStream frame = new ByteArrayOutputStream(stdout.length + 64);
        frame.writeBytes(encodeUtf8(seal + padLeft(response.exitCode(), 4) + padLeft(stdout.length, 11) + "\n"));
        frame.writeBytes(stdout);
        frame.writeBytes(encodeUtf8(response.stderr()));
        return frame.toByteArray();
    }

    /** Pads to a fixed {@code width}, because bash reads a line byte by byte but a known length in one call. */
    private static String padLeft(int number, int width) {
        String digits = Integer.toString(number);
        return " ".repeat(width - digits.length()) + digits;
    }

    static HookCommandOutput readResponse(InputStream in, String seal) throws IOException {
        byte[] frame = in.readAllBytes();
        String header = new String(frame, 0, Math.min(frame.length, 64), StandardCharsets.ISO_8859_1);
        int start = header.indexOf('\n') + 1;
        if (start == 0 || !header.startsWith(seal + " ")) {
            throw new IOException("The response does not start with the listener's seal");
        }
        String[] words = header.substring(0, start - 1).split(" +", 3);
        int length = Integer.parseInt(words[2]);
        String stdout = new String(frame, start, length, StandardCharsets.UTF_8);
        if (Integer.parseInt(words[1]) == UNDELIVERED) {
            throw new IOException(stdout);
        }
        return new HookCommandOutput(
                stdout,
                new String(frame, start + length, frame.length - start - length, StandardCharsets.UTF_8),
                Integer.parseInt(words[1]));
    }

    static byte[] encodeUtf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
