create table statements (
    number integer primary key autoincrement,
    type text not null,
    key text not null,
    url text,
    body text not null,
    at text not null,
    removed integer not null,
    unique (type, key)
);
create index statements_by_url on statements (url) where url is not null;
