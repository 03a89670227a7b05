/** Doctor's findings for a project and the plugins in it: filtered, fixed and exported. */
@NullMarked
package dev.hookbeans.console.doctor;

import org.jspecify.annotations.NullMarked;
