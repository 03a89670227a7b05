/** Component discovery and finding types. Not public API. */
@NullMarked
package dev.hookbeans.component.internal;

import org.jspecify.annotations.NullMarked;
