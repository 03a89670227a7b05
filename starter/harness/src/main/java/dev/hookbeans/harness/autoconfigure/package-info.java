/** Auto-configuration of the harness. No other package of this module depends on Spring. */
@NullMarked
package dev.hookbeans.harness.autoconfigure;

import org.jspecify.annotations.NullMarked;
