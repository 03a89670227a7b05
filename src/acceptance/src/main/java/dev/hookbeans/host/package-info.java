/** A web application whose hooks inject faults on request. */
@NullMarked
package dev.hookbeans.host;

import org.jspecify.annotations.NullMarked;
