/** Typed inputs and responses of the agent's tools. A parameter of one of these types also chooses the hook's matcher. */
@NullMarked
package dev.hookbeans.event.tool;

import org.jspecify.annotations.NullMarked;
