create table pages (
    id integer primary key autoincrement,
    url text not null unique,
    url_key integer not null,
    host text not null,
    title text not null default '',
    class text not null,
    media_type text not null,
    language text not null default '',
    inserted_by text not null,
    inserted_at text not null,
    modified_at text,
    modifications integer not null default 0,
    last_read text not null,
    visit_count integer not null default 0,
    seconds real not null default 0,
    cut_short integer not null default 0,
    version_id integer
);
create index pages_by_key on pages (url_key);
create index pages_by_host on pages (host);
create index pages_by_last_read on pages (last_read);

create table versions (
    id integer primary key,
    page_id integer not null references pages on delete cascade,
    at text not null,
    last_at text not null,
    set_aside integer not null,
    visit_uid text not null,
    title text not null,
    language text not null,
    cut_short integer not null,
    digest blob not null,
    blocks_zstd blob not null,
    references_zstd blob not null
);
create index versions_by_page on versions (page_id);

create table visits (
    id integer primary key,
    uid text not null,
    page_id integer not null references pages on delete cascade,
    at text not null,
    how text not null,
    from_visit_id integer references visits on delete set null,
    search_words text,
    seconds real not null default 0,
    sequence integer not null default -1,
    unique (uid, page_id)
);
create index visits_by_page on visits (page_id, at);
create index visits_by_origin on visits (from_visit_id) where from_visit_id is not null;

create table citations (
    page_id integer not null references pages on delete cascade,
    target_key integer not null,
    anchor text not null,
    primary key (page_id, target_key)
) without rowid;
create index citations_by_target on citations (target_key);

create table not_related (
    page_id integer not null references pages on delete cascade,
    other_id integer not null references pages on delete cascade,
    primary key (page_id, other_id)
) without rowid;
create index not_related_by_other on not_related (other_id);

create table site_rules (site text primary key, action text not null) without rowid;

create table tombstones (subject_key integer, since text not null, until text not null);
create index tombstones_by_subject on tombstones (subject_key);

create table changes (
    number integer primary key autoincrement,
    page_id integer not null unique references pages on delete cascade
);

create table state (name text primary key, value) without rowid;
insert into state values ('library_id', lower(hex(randomblob(16))));
