/** Implementation types of instruction loading. Not API. */
@NullMarked
package dev.hookbeans.instructions.internal;

import org.jspecify.annotations.NullMarked;
