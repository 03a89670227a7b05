/** Reads Claude Code session transcripts line by line. */
@NullMarked
package dev.hookbeans.transcript;

import org.jspecify.annotations.NullMarked;
