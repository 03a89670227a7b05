/** The web console. Each subpackage contains one page or one concern that all pages share. */
@NullMarked
package dev.hookbeans.console;

import org.jspecify.annotations.NullMarked;
