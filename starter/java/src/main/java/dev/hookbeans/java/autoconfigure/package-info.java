/** Auto-configuration of the Java feedback loop. */
@NullMarked
package dev.hookbeans.java.autoconfigure;

import org.jspecify.annotations.NullMarked;
