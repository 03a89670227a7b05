/** The background process of an installed application: its state directory, deployed jar and lifecycle. */
@NullMarked
package dev.hookbeans.daemon.internal;

import org.jspecify.annotations.NullMarked;
