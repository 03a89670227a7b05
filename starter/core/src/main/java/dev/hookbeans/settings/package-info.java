/** Claude Code's settings: each file as Claude Code accepts it, and all of them merged, with origins. */
@NullMarked
package dev.hookbeans.settings;

import org.jspecify.annotations.NullMarked;
