package dev.hookbeans.sample.ticketcheck;

import org.springframework.data.repository.CrudRepository;

/** Queries the ticket table. */
interface TicketRepository extends CrudRepository<Ticket, String> {

    boolean existsByIdAndClosedFalse(String id);
}
