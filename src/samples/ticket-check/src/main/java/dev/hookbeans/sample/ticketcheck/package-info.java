/** Checks the ticket of each commit against a database. */
@NullMarked
package dev.hookbeans.sample.ticketcheck;

import org.jspecify.annotations.NullMarked;
