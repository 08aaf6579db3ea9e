-- `request` is the crawl as it was asked for, and `folder` is where a redirect may have moved it.
create table crawls (
    id integer primary key autoincrement,
    url text not null unique,
    folder text not null,
    request text not null,
    in_background integer not null,
    state text not null,
    at text not null,
    tally text not null default '{}'
);

-- The addresses that an unfinished crawl has met.
create table frontier (
    number integer primary key,
    crawl_id integer not null references crawls on delete cascade,
    url text not null,
    depth integer not null,
    found_on text not null,
    zone text not null,
    role text not null,
    done integer not null default 0,
    unique (crawl_id, url)
);

-- `text_digest` names the version that the robot read, and the validators are those of that text.
create table provenance (
    page_id integer primary key references pages on delete cascade,
    url_key integer not null,
    source_url text not null,
    found_on text not null,
    first_at text not null,
    checked_at text not null,
    by_browser integer not null,
    zone text not null,
    text_digest blob not null,
    etag text not null,
    last_modified text not null
);

-- A tombstone expires, but a schedule runs for years, and must not bring a forgotten page back.
create table robot_bars (url_key integer primary key);

create trigger bar_forgotten_page after delete on provenance begin
    insert or ignore into robot_bars values (old.url_key);
end;

-- What the person has let the robot do on this machine. No file or other machine can add to these.
create table approved_sources (url text primary key, zone text not null) without rowid;

create table refreshes (
    collection text primary key,
    approved_hours integer,
    requested integer not null default 0,
    at text,
    outcome text not null default ''
) without rowid;
