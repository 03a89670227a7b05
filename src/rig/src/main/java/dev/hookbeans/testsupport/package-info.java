/** Isolated test environments and drivers of real clients, for this project's tests and benchmarks. */
@NullMarked
package dev.hookbeans.testsupport;

import org.jspecify.annotations.NullMarked;
