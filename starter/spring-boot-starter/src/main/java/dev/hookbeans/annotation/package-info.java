/** The annotations that turn a bean's methods into hooks. */
@NullMarked
package dev.hookbeans.annotation;

import org.jspecify.annotations.NullMarked;
