/** Auto-configures the dispatcher. No port is opened unless a property enables it. */
@NullMarked
package dev.hookbeans.autoconfigure;

import org.jspecify.annotations.NullMarked;
