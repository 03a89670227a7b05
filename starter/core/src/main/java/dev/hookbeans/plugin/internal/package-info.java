/** Static analysis of configured commands, and finding types. Not public API. */
@NullMarked
package dev.hookbeans.plugin.internal;

import org.jspecify.annotations.NullMarked;
