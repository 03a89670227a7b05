/** A project's harness state: preferences, settings, installed skills and source checkouts. Not part of the API. */
@NullMarked
package dev.hookbeans.harness.internal;

import org.jspecify.annotations.NullMarked;
