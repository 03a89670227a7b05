/** Installs any command as a hook in an agent's configuration file. */
@NullMarked
package dev.hookbeans.wiring;

import org.jspecify.annotations.NullMarked;
