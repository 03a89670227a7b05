/**
 * Runs the hooks for an event and merges their decisions. The relay, HTTP, one-shot runs and tests share one
 * dispatcher.
 */
@NullMarked
package dev.hookbeans.dispatch;

import org.jspecify.annotations.NullMarked;
