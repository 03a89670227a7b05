/** The Harness pages: the on/off switch, packs, match counts, skill gate and pattern playground. */
@NullMarked
package dev.hookbeans.console.harness;

import org.jspecify.annotations.NullMarked;
