/** JSON parsing and binding of events. Not API. */
@NullMarked
package dev.hookbeans.event.internal;

import org.jspecify.annotations.NullMarked;
