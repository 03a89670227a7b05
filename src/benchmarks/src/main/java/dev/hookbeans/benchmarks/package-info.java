/** Benchmarks. Each prints ratios to an alternative implementation or a lower bound measured in the same run. */
@NullMarked
package dev.hookbeans.benchmarks;

import org.jspecify.annotations.NullMarked;
