/** Implementation of {@code dev.hookbeans.autoconfigure}. Not part of the public API. */
@NullMarked
package dev.hookbeans.autoconfigure.internal;

import org.jspecify.annotations.NullMarked;
