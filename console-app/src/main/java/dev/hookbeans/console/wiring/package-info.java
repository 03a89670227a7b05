/** The Wiring pages: installed hooks, registered applications, explanations and test events. */
@NullMarked
package dev.hookbeans.console.wiring;

import org.jspecify.annotations.NullMarked;
