/** Denies edits to a committed Flyway migration. */
@NullMarked
package dev.hookbeans.sample.migrationguard;

import org.jspecify.annotations.NullMarked;
