/** The hook application that the benchmarks time. */
@NullMarked
package dev.hookbeans.policy;

import org.jspecify.annotations.NullMarked;
