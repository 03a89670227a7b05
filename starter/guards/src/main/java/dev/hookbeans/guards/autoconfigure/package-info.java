/** The auto-configuration of the guards. */
@NullMarked
package dev.hookbeans.guards.autoconfigure;

import org.jspecify.annotations.NullMarked;
