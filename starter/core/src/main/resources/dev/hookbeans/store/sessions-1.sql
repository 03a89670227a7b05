create table session_state (
    application text not null,
    session_id text not null,
    name text not null,
    content text not null,
    revision bigint not null,
    used_at bigint not null,
    primary key (application, session_id, name)
);
