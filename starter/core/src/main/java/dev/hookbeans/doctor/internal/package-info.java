/** Implementation of {@code dev.hookbeans.doctor}. Not part of the public API. */
@NullMarked
package dev.hookbeans.doctor.internal;

import org.jspecify.annotations.NullMarked;
