-- Links in main content past those that `citations` holds of a page.
create table further_citations (
    page_id integer not null references pages on delete cascade,
    target_key integer not null,
    primary key (page_id, target_key)
) without rowid;
create index further_citations_by_target on further_citations (target_key);

-- Where an address, known only by its hash, last led.
create table redirects (
    source_key integer primary key,
    page_id integer not null references pages on delete cascade,
    visit_id integer references visits on delete cascade,
    at text not null
);
create index redirects_by_page on redirects (page_id);
create index redirects_by_visit on redirects (visit_id);

create index read_pages_by_host on pages (host) where visit_count > 0;

-- Each tracked URL, with the version of its page that was last looked at.
create table tracks (url text primary key, version_id integer) without rowid;

-- Each source of a tracked URL, and the latest change to its page. One with no time was there before.
create table updates (
    url text not null references tracks on delete cascade,
    page_id integer not null references pages on delete cascade,
    at text,
    unread integer not null,
    version_id integer,
    former_version_id integer,
    primary key (url, page_id)
) without rowid;
create index updates_by_page on updates (page_id);
create index updates_by_time on updates (at) where at not null;
create index updates_by_version on updates (version_id) where version_id not null;

create trigger update_of_old_version after delete on versions begin
    delete from updates where version_id = old.id;
end;

create table pings (
    page_id integer primary key references pages on delete cascade,
    vocabularies text not null,
    updated text not null,
    -- Empty for a document that an imported list named, and that was not fetched.
    digest text not null,
    private integer not null
);
create index pings_by_time on pings (updated);

-- Each directory that is subscribed to, as it was last fetched.
create table directories (
    url text primary key,
    title text not null,
    tried_at text not null,
    fetched_at text,
    problem text not null
) without rowid;

create table listings (
    directory text not null references directories on delete cascade,
    page_id integer not null references pages on delete cascade,
    citation text not null,
    primary key (page_id, directory)
) without rowid;
create index listings_by_directory on listings (directory);

create index pages_from_directories on pages (id) where inserted_by = 'directory';

-- Pages that are here only because another person's directory lists them.
create view borrowed_pages as
select id from pages
where inserted_by = 'directory' and visit_count = 0 and version_id is null
    and not exists (select 1 from statements where url = pages.url and not removed)
    and not exists (select 1 from pings where page_id = pages.id);

-- A statement that is replaced fires no trigger, so this is one that is forgotten.
create trigger community_of_forgotten after delete on statements
when old.type in ('tracked', 'subscription') begin
    delete from tracks where url = old.url and old.type = 'tracked';
    delete from directories where url = old.url and old.type = 'subscription';
end;

create trigger community_of_taken_back after insert on statements
when new.removed and new.type in ('tracked', 'subscription') begin
    delete from tracks where url = new.url and new.type = 'tracked';
    delete from directories where url = new.url and new.type = 'subscription';
end;
