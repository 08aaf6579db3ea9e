-- To forget the last hour without reading every page.
create index versions_by_time on versions (last_at);
