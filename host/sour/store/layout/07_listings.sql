-- A page that outlives its listing must lose the publisher's facets.
create trigger facets_of_old_listing after delete on listings begin
    delete from changes where page_id = old.page_id;
    insert into changes (page_id) select id from pages where id = old.page_id;
end;
