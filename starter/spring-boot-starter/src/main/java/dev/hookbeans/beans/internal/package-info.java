/** Finds hook methods on beans, and gives beans the scope of a project. */
@NullMarked
package dev.hookbeans.beans.internal;

import org.jspecify.annotations.NullMarked;
