/** Implementation of {@code dev.hookbeans.wiring}. Not part of the public API. */
@NullMarked
package dev.hookbeans.wiring.internal;

import org.jspecify.annotations.NullMarked;
