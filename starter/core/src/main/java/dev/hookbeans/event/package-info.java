/**
 * One record per hook event, each with factory methods for the answers that it accepts. Enumerated fields are strings,
 * so that values added by newer agents are preserved. See <a href="https://code.claude.com/docs/en/hooks">the hooks
 * reference</a>.
 */
@NullMarked
package dev.hookbeans.event;

import org.jspecify.annotations.NullMarked;
