/** Loads, builds and writes plugins and marketplaces, and lists the installed ones. */
@NullMarked
package dev.hookbeans.plugin;

import org.jspecify.annotations.NullMarked;
