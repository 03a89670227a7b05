/** The Overview page: a project's counts, most severe findings and latest events. */
@NullMarked
package dev.hookbeans.console.overview;

import org.jspecify.annotations.NullMarked;
