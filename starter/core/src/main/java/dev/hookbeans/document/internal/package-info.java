/** Implementation of {@code dev.hookbeans.document}. Not part of the public API. */
@NullMarked
package dev.hookbeans.document.internal;

import org.jspecify.annotations.NullMarked;
