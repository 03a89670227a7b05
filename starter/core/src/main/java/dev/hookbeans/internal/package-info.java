/** File, cache and thread utilities that all modules share. Not part of the public API. */
@NullMarked
package dev.hookbeans.internal;

import org.jspecify.annotations.NullMarked;
