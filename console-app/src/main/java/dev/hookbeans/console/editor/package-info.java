/** Edits one file, as text or as a form, with its findings beside it. */
@NullMarked
package dev.hookbeans.console.editor;

import org.jspecify.annotations.NullMarked;
