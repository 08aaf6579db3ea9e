-- Set by retention. The person asked for nothing, so it only keeps sync from returning the page.
alter table tombstones add column aged integer not null default 0;

-- Tombstones are kept for good, and do the work of these two tables.
insert into tombstones (subject_key, since, until, whole)
select url_key, '', '', true from (select * from robot_bars union select * from community_bars)
where url_key not in (select subject_key from tombstones where whole and subject_key not null);

drop trigger bar_forgotten_page;
drop trigger bar_forgotten_offer;
drop table robot_bars;
drop table community_bars;
