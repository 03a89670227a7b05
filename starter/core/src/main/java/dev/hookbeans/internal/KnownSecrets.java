package dev.hookbeans.internal;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/** The exact secret values that this process was given. They are masked wherever they occur, whatever their format. */
public final class KnownSecrets {

    /**
     * The minimum length of a masked value. A shorter one, such as {@code true} or {@code prod}, occurs in unrelated
     * text.
     */
    private static final int MIN_LENGTH = 6;

    /** The secret values, longest first, since one may contain another. */
    private static final Set<String> VALUES = new ConcurrentSkipListSet<>(
            Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    private KnownSecrets() {}

    public static void add(@Nullable String value) {
        if (value != null && value.strip().length() >= MIN_LENGTH) {
            VALUES.add(value.strip());
        }
    }

    public static String mask(String text) {
        String masked = text;
        for (String value : VALUES) {
            masked = masked.replace(value, "********");
        }
        return masked;
    }

    public static @Nullable String maskNullable(@Nullable String text) {
        return text == null ? null : mask(text);
    }

    /** Masks each write to {@code target}. A logging framework writes one log event at a time. */
    public static PrintStream createMaskingStream(PrintStream target) {
        Charset charset = target.charset();
        FilterOutputStream filter = new FilterOutputStream(target) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                String text = new String(bytes, offset, length, charset);
                String masked = mask(text);
                if (masked.equals(text)) {
                    out.write(bytes, offset, length);
                } else {
                    out.write(masked.getBytes(charset));
                }
            }
        };
        return new PrintStream(filter, true, charset);
    }
}
