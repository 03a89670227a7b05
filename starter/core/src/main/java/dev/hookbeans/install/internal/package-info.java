/** Installs an application into the agents' configuration files, exports it as a plugin, and reports its status. */
@NullMarked
package dev.hookbeans.install.internal;

import org.jspecify.annotations.NullMarked;
