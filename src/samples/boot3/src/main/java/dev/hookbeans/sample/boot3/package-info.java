/** A web application on Spring Boot 3.5 that asks before a release. */
@NullMarked
package dev.hookbeans.sample.boot3;

import org.jspecify.annotations.NullMarked;
