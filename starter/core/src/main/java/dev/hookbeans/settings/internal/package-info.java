/** The settings schema, hook parsing and finding types. Not public API. */
@NullMarked
package dev.hookbeans.settings.internal;

import org.jspecify.annotations.NullMarked;
