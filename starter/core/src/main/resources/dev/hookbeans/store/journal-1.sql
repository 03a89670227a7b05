create table journal (
    id ${identity},
    at_millis bigint not null,
    application text not null,
    agent text not null,
    event text not null,
    session_id text,
    project text,
    tool text,
    decision text not null,
    micros bigint not null,
    note text
);
create index journal_by_application on journal (application, id);
create index journal_by_agent on journal (agent, id);
create index journal_by_decision on journal (decision, id);
create index journal_by_project on journal (project, id);
create index journal_by_session on journal (session_id, id);

create table journal_part (
    entry_id bigint not null references journal on delete cascade,
    turn integer not null,
    hook text not null,
    outcome text not null,
    micros bigint not null,
    detail text,
    primary key (entry_id, turn)
);
create index journal_part_by_hook on journal_part (hook, entry_id);

create table journal_payload (
    entry_id bigint primary key references journal on delete cascade,
    at_millis bigint not null,
    content text not null
);
create index journal_payload_by_age on journal_payload (at_millis);

-- The values that filters offer, kept apart so that listing them reads no entry.
create table journal_facet (
    facet text not null,
    name text not null,
    seen_at bigint not null,
    primary key (facet, name)
);

create table journal_status (
    dropped bigint not null,
    recording_until bigint not null
);
insert into journal_status values (0, 0);
