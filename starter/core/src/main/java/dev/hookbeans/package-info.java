/** The types that all other packages depend on: the user's environment and the input limits. */
@NullMarked
package dev.hookbeans;

import org.jspecify.annotations.NullMarked;
