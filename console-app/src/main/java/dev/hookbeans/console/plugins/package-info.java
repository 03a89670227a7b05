/** Local, installed and marketplace plugins, and changes to whole plugins and their files. */
@NullMarked
package dev.hookbeans.console.plugins;

import org.jspecify.annotations.NullMarked;
