create sequence vet_seq increment by 50;
create table vet (
    id bigint primary key,
    name varchar(20) not null unique,
    owner_id bigint references owner (id),
    fee varchar(20),
    hired timestamp with time zone,
    version int not null);
create table vet_skills (vet_id bigint not null references vet (id), skills varchar(20) not null);
create table ticket (id bigint primary key);
create table numbers (name varchar(20) primary key, next_number bigint not null);
