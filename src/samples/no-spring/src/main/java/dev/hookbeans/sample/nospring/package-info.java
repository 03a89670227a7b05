/** Denies reads of .env files, with a {@code main} method and no Spring. */
@NullMarked
package dev.hookbeans.sample.nospring;

import org.jspecify.annotations.NullMarked;
