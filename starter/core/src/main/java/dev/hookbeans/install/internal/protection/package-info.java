/** Tamper protection: requires the user's approval before an agent disables an application's guards. */
@NullMarked
package dev.hookbeans.install.internal.protection;

import org.jspecify.annotations.NullMarked;
