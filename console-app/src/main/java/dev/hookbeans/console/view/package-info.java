/** Shared view support: navigation, formatting, paging and error pages. */
@NullMarked
package dev.hookbeans.console.view;

import org.jspecify.annotations.NullMarked;
