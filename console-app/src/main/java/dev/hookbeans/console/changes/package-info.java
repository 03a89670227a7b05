/** The console's write path: review a diff, save it, undo it. */
@NullMarked
package dev.hookbeans.console.changes;

import org.jspecify.annotations.NullMarked;
