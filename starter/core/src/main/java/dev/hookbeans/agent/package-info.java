/** The supported coding agents, and the values that describe their hook entries. */
@NullMarked
package dev.hookbeans.agent;

import org.jspecify.annotations.NullMarked;
