/** The Guards page. */
@NullMarked
package dev.hookbeans.console.guards;

import org.jspecify.annotations.NullMarked;
