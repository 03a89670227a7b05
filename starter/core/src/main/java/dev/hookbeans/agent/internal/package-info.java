/** One adapter per agent: its payload schema, supported answers and configuration files. Not API. */
@NullMarked
package dev.hookbeans.agent.internal;

import org.jspecify.annotations.NullMarked;
