/** The Activity pages: a live view of the journal's events, decisions and timings. */
@NullMarked
package dev.hookbeans.console.activity;

import org.jspecify.annotations.NullMarked;
