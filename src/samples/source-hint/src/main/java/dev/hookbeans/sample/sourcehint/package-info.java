/** Points the model from a generated file to its source. */
@NullMarked
package dev.hookbeans.sample.sourcehint;

import org.jspecify.annotations.NullMarked;
