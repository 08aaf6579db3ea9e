-- The latest changes to the thesaurus and to facets, each with the statements that undo it.
create table undo (number integer primary key, change text not null, before text not null);

create trigger undo_of_forgotten after delete on statements when old.url not null begin
    update undo set before = (
        select json_group_array(json(value)) from json_each(before)
        where not instr(value, json_quote(old.url)))
    where instr(before, json_quote(old.url));
    delete from undo where before = '[]';
end;

-- An action is for what comes after it: a later page, or a later change.
create table action_marks (
    name text primary key,
    rule text not null,
    page_id integer not null,
    at text not null
) without rowid;

create table action_runs (
    name text not null references action_marks on delete cascade,
    page_id integer not null references pages on delete cascade,
    modifications integer not null,
    primary key (page_id, name)
) without rowid;

-- It outlives its page until the file is deleted, so it holds only hashes of the name and the text.
create table written_notes (
    page_id integer not null,
    folder text not null,
    name_digest blob not null,
    digest blob not null,
    primary key (folder, name_digest)
) without rowid;
