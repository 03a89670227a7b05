/** The extension point for the parameters of hook methods. */
@NullMarked
package dev.hookbeans.beans;

import org.jspecify.annotations.NullMarked;
