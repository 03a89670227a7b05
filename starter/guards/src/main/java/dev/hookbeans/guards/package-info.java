/** Guards against destructive commands, reading secrets and editing committed migrations. */
@NullMarked
package dev.hookbeans.guards;

import org.jspecify.annotations.NullMarked;
