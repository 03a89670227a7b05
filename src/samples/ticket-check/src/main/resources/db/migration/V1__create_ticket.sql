create table ticket (
    id varchar(32) primary key,
    closed boolean not null
);

insert into ticket values ('SHOP-1', false), ('SHOP-2', true), ('OPS-7', false);
