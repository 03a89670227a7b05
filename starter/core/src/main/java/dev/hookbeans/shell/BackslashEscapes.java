package dev.hookbeans.shell;

/** Decodes the escapes of {@code $'...'}, {@code printf} and {@code echo -e}. */
final class BackslashEscapes {

    private static final String NAMES = "abeEfnrtv\\'\"?";
    private static final String CHARACTERS = "\007\b\033\033\f\n\r\t\013\\'\"?";

    private BackslashEscapes() {}

    /**
     * Decodes the escapes in {@code text}. An escaped NUL ends the text if {@code endsAtNul} is set, and is otherwise
     * marked as unknown.
     */
    static String decode(String text, boolean endsAtNul) {
        StringBuilder decoded = new StringBuilder();
        int index = 0;
        while (index < text.length()) {
            char character = text.charAt(index++);
            if (character != '\\' || index == text.length()) {
                decoded.append(character);
                continue;
            }
            char name = text.charAt(index);
            if (NAMES.indexOf(name) >= 0) {
                decoded.append(CHARACTERS.charAt(NAMES.indexOf(name)));
                index++;
                continue;
            }
            int radix = "xuU".indexOf(name) >= 0 ? 16 : 8;
            int start = radix == 16 ? index + 1 : index;
            int limit = Math.min(text.length(), start + (name == 'x' ? 2 : name == 'u' ? 4 : name == 'U' ? 8 : 3));
            int end = start;
            while (end < limit && text.charAt(end) < 128 && Character.digit(text.charAt(end), radix) >= 0) {
                end++;
            }
            long codePoint = end > start ? Long.parseLong(text, start, end, radix) : -1;
            if (name == 'c' && endsAtNul && index + 1 < text.length()) {
                codePoint = text.charAt(index + 1) & 0x1f;
                end = index + 2;
            }
            if (codePoint < 0 || codePoint > Character.MAX_CODE_POINT) {
                decoded.append(character);
                continue;
            }
            index = end;
            if (codePoint > 0) {
                decoded.appendCodePoint((int) codePoint);
            } else if (endsAtNul) {
                break;
            } else {
                decoded.append(ShellWord.encodeUnknown("\\0"));
            }
        }
        return decoded.toString();
    }
}
