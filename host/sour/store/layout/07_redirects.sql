-- The host of each redirect's source, and each domain above it, as a tombstone would name them.
create table redirect_sites (
    site_key integer not null,
    source_key integer not null references redirects on delete cascade,
    primary key (source_key, site_key)
) without rowid;
create index redirect_sites_by_site on redirect_sites (site_key);

create trigger redirects_of_forgotten after insert on tombstones begin
    delete from redirects where at between new.since and new.until and source_key in (
        select new.subject_key
        union all select source_key from redirect_sites where site_key = new.subject_key);
end;
