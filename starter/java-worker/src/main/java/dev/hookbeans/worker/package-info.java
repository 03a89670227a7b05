/** The worker JVM of hookbeans-java. Internal; it uses only the JDK, version 17 or later. */
@NullMarked
package dev.hookbeans.worker;

import org.jspecify.annotations.NullMarked;
