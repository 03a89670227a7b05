package dev.hookbeans.shell;

import java.util.List;
import java.util.Optional;

/**
 * One option of a command. {@code -rf} is two options, and an abbreviation is completed.
 *
 * @param names all spellings that the program's grammar knows, with their dashes, such as {@code -f} and {@code --force}
 * @param value the option's argument, attached or separate
 */
public record ShellOption(List<String> names, Optional<ShellWord> value) {}
