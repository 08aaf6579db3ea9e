create index visits_by_time on visits (at);

create table playlists (number integer primary key, key text not null unique, body text not null);

create table site_icons (
    host text primary key,
    page_id integer not null references pages on delete cascade,
    png blob not null
);
create index site_icons_by_page on site_icons (page_id);

-- Kept by triggers, since adding it up would read every page's text.
create table site_sizes (
    host text primary key,
    pages integer not null,
    bytes integer not null
) without rowid;

insert into site_sizes
select host, count(distinct pages.id), total(length(blocks_zstd) + length(references_zstd))
from pages left join versions on page_id = pages.id group by host;

create trigger size_of_new_page after insert on pages begin
    insert into site_sizes values (new.host, 1, 0) on conflict do update set pages = pages + 1;
end;

create trigger size_of_old_page before delete on pages begin
    update site_sizes set pages = pages - 1, bytes = bytes - (
        select total(length(blocks_zstd) + length(references_zstd))
        from versions where page_id = old.id)
    where host = old.host;
    delete from site_sizes where host = old.host and pages = 0;
end;

-- A replaced row fires no trigger of its own.
create trigger size_of_new_version before insert on versions begin
    update site_sizes set bytes = bytes + length(new.blocks_zstd) + length(new.references_zstd) - (
        select total(length(blocks_zstd) + length(references_zstd)) from versions where id = new.id)
    where host = (select host from pages where id = new.page_id);
end;

create trigger size_of_changed_version after update of blocks_zstd, references_zstd on versions begin
    update site_sizes set bytes = bytes + length(new.blocks_zstd) + length(new.references_zstd)
        - length(old.blocks_zstd) - length(old.references_zstd)
    where host = (select host from pages where id = new.page_id);
end;

create trigger size_of_old_version after delete on versions begin
    update site_sizes set bytes = bytes - length(old.blocks_zstd) - length(old.references_zstd)
    where host = (select host from pages where id = old.page_id);
end;
