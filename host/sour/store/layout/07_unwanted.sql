-- A tombstone expires, but a directory is fetched for years, and a stranger may ping at any time.
create table community_bars (url_key integer primary key);

create trigger bar_forgotten_offer before delete on pages
when exists (select 1 from listings where page_id = old.id)
    or exists (select 1 from pings where page_id = old.id) begin
    insert or ignore into community_bars values (old.url_key);
end;
