insert into statements
select null, 'site_rule', json_array(site), null,
    json_object('type', 'site_rule', 'site', site, 'action', action),
    strftime('%Y-%m-%dT%H:%M:%f+00:00'), 0
from site_rules;

insert into statements
select null, 'unrelated', json_array(one.url, other.url), one.url,
    json_object('type', 'unrelated', 'url', one.url, 'other_url', other.url),
    strftime('%Y-%m-%dT%H:%M:%f+00:00'), 0
from not_related join pages as one on one.id = page_id join pages as other on other.id = other_id
where one.url < other.url;

drop table not_related;
drop table site_rules;

-- What a history or a bookmark calls a page whose text is not kept.
alter table pages add column listed_title text not null default '';
alter table pages add column listed_at text not null default '';

-- Among texts read at one moment, the higher turn came later.
alter table versions add column turn integer not null default 0;

alter table tombstones add column whole integer not null default 0;
alter table tombstones add column shared integer not null default 0;

-- Visits that arrived before the visit that led to them.
create table awaited_origins (
    visit_id integer primary key references visits on delete cascade,
    uid text not null,
    url_key integer,
    awaited_by text not null
);

-- Each file in the sync folder, as it was when it was last read or written.
create table sync_files (path text primary key, state text not null) without rowid;
