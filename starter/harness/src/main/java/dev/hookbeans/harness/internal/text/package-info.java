/** Text search with bounded cost: globs, regular expressions, comments, configuration keys and diffs. */
@NullMarked
package dev.hookbeans.harness.internal.text;

import org.jspecify.annotations.NullMarked;
