/** Logs one line of JSON for each event of a session. */
@NullMarked
package dev.hookbeans.sample.sessionlog;

import org.jspecify.annotations.NullMarked;
