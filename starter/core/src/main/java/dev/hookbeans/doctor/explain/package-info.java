/** Predicts which hooks fire for an event and which permission rule decides a tool call, without running anything. */
@NullMarked
package dev.hookbeans.doctor.explain;

import org.jspecify.annotations.NullMarked;
