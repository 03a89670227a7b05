package dev.hookbeans.shell;

/**
 * One redirection.
 *
 * @param descriptor the file descriptor that is redirected
 * @param operator as written, such as {@code >>} or {@code <<-}
 * @param target a file name, a descriptor, or the text of a here-document or here-string
 */
public record ShellRedirection(int descriptor, String operator, ShellWord target) {

    /** Returns whether {@link #target()} is the text of a here-document or here-string. */
    public boolean isInlineText() {
        return operator.startsWith("<<");
    }

    /** Returns whether {@link #target()} names a file. */
    public boolean isFile() {
        boolean duplicates = operator.endsWith("&")
                && target.encoded.chars().allMatch(character -> character == '-' || Character.isDigit(character));
        return !isInlineText() && !duplicates;
    }
}
