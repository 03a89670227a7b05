package dev.hookbeans.sample.ticketcheck;

import org.springframework.data.annotation.Id;

/** A row of the ticket table. */
record Ticket(@Id String id, boolean closed) {}
