/** A Claude Code plugin that is built in Java, validated, written and checked. */
@NullMarked
package dev.hookbeans.sample.pluginbuilder;

import org.jspecify.annotations.NullMarked;
