/** The rules, and their evaluation on shell scripts and file accesses. */
@NullMarked
package dev.hookbeans.guards.internal.rule;

import org.jspecify.annotations.NullMarked;
