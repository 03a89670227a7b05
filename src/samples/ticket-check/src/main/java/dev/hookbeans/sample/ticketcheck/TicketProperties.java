package dev.hookbeans.sample.ticketcheck;

import dev.hookbeans.annotation.ProjectProperties;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Pattern;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/** A project's commit rules: the {@code prefix} of ticket ids, and the maximum length of a commit subject. */
@Validated
@ProjectProperties(".hookbeans/tickets.yaml")
record TicketProperties(
        @DefaultValue("SHOP") @Pattern(regexp = "[A-Z]+") String prefix,
        @DefaultValue("72") @Min(20) int maxSubjectLength) {}
