/** The Context page: what a session loads. */
@NullMarked
package dev.hookbeans.console.context;

import org.jspecify.annotations.NullMarked;
