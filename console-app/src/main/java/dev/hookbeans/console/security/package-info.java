/** Authentication and request filtering. A user who can edit a hook can run commands, so every page requires them. */
@NullMarked
package dev.hookbeans.console.security;

import org.jspecify.annotations.NullMarked;
