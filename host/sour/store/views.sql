create temp view pages as
select id, url, title, class, host, sour_site(host) as site,
    replace(substr(url, 1, instr(url, ':') - 1), 'https', 'http') as scheme,
    substr(host, length(rtrim(host, replace(host, '.', ''))) + 1) as tld,
    nullif(language, '') as language, inserted_by, inserted_at, modified_at, modifications,
    iif(visit_count, last_read, null) as last_read, visit_count as visits, seconds,
    (select group_concat(directories.title, ', ') from listings
        join directories on directories.url = directory
        where page_id = pages.id and visit_count = 0 and version_id is null) as origin
from main.pages;

create temp view visits as
select visit.page_id, visit.at, visit.how, origin.page_id as from_page_id, visit.search_words,
    visit.seconds
from main.visits as visit left join main.visits as origin on origin.id = visit.from_visit_id;

create temp view facets as
select pages.id as page_id, json_extract(value, '$[0]') as facet,
    json_extract(value, '$[1]') as term, json_extract(value, '$[2]') as degree
from main.pages, json_each(sour_facets(pages.id));

create temp view attributes as
select pages.id as page_id, key as name, value from main.pages, json_each(sour_attributes(pages.id));

create temp view links as
select pages.id as page_id, json_extract(value, '$[0]') as label, json_extract(value, '$[1]') as url
from main.pages, json_each(sour_references(version_id)) where label != 'Member Of';

create temp view members as
select pages.id as page_id, json_extract(value, '$[1]') as url
from main.pages, json_each(sour_references(version_id))
where json_extract(value, '$[0]') = 'Member Of';

create temp view relations as
select pages.id as page_id, json_extract(value, '$.source') as source,
    json_extract(value, '$.target') as target, json_extract(value, '$.label') as label,
    json_extract(value, '$.weight') as weight
from main.pages, json_each(sour_relations(url));

create temp view tags as
select pages.id as page_id, statements.url, json_extract(body, '$.name') as tag
from statements left join main.pages using (url) where type = 'tag' and not removed;

create temp view notes as
select pages.id as page_id, statements.url, json_extract(body, '$.text') as note
from statements left join main.pages using (url) where type = 'note' and not removed;

create temp view terms as
select json_extract(value, '$[0]') as term, json_extract(value, '$[1]') as facet,
    json_extract(value, '$[2]') as repository, json_extract(value, '$[3]') as synonyms
from json_each(sour_terms());

create temp view arcs as
select json_extract(value, '$[0]') as source, json_extract(value, '$[1]') as target,
    json_extract(value, '$[2]') as kind, json_extract(value, '$[3]') as weight,
    json_extract(value, '$[4]') as repository
from json_each(sour_arcs());
