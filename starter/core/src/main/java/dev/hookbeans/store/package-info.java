/** Session state and the journal of events, on plain JDBC: SQLite for one user, PostgreSQL for a shared server. */
@NullMarked
package dev.hookbeans.store;

import org.jspecify.annotations.NullMarked;
