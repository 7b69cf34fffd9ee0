create table orders (customer varchar not null, item varchar not null, cents int not null);
