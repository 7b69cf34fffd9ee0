create sequence owner_seq increment by 50;
create table owner (id bigint primary key, name varchar(20) not null unique);
