/** Forms that edit a JSON tree, independent of files, line endings and secrets. */
@NullMarked
package dev.hookbeans.console.forms;

import org.jspecify.annotations.NullMarked;
