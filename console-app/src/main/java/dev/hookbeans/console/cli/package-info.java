/** The commands of {@code hookbeans.jar}. They translate arguments and print; the logic is in core. */
@NullMarked
package dev.hookbeans.console.cli;

import org.jspecify.annotations.NullMarked;
