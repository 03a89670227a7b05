/** A guard and a loop detector for a whole team, over HTTP. */
@NullMarked
package dev.hookbeans.sample.policyserver;

import org.jspecify.annotations.NullMarked;
