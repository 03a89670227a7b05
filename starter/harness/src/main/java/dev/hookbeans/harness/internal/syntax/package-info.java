/** Implements <a href="https://ast-grep.github.io/reference/rule.html">ast-grep's rules</a> on tree-sitter. */
@NullMarked
package dev.hookbeans.harness.internal.syntax;

import org.jspecify.annotations.NullMarked;
