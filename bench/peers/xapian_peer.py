"""Times Xapian, under the Python that has Debian's python3-xapian. Reads and writes JSON."""

import json
import sys
import tempfile

import xapian

from bench.timing import latencies, seconds


def main() -> None:
    task = json.load(sys.stdin)
    stemmer = xapian.Stem("english")
    with tempfile.TemporaryDirectory() as folder:
        database = xapian.WritableDatabase(folder, xapian.DB_CREATE_OR_OPEN)
        terms, parser = xapian.TermGenerator(), xapian.QueryParser()
        terms.set_stemmer(stemmer)
        terms.set_database(database)
        terms.set_flags(terms.FLAG_SPELLING)
        parser.set_stemmer(stemmer)
        parser.set_database(database)
        numbers = {}

        def index() -> None:
            for page in task["pages"]:
                document = xapian.Document()
                document.set_data(page["text"])
                terms.set_document(document)
                terms.index_text(page["title"], 3)
                terms.index_text(page["text"])
                numbers[page["url"]] = database.add_document(document)
            database.commit()

        def search(query: str) -> list[bytes]:
            enquire = xapian.Enquire(database)
            enquire.set_query(parser.parse_query(query, parser.FLAG_SPELLING_CORRECTION))
            if corrected := parser.get_corrected_query_string():
                enquire.set_query(parser.parse_query(corrected, 0))
            found = enquire.get_mset(0, 10)
            return [found.snippet(hit.document.get_data(), 220, stemmer) for hit in found]

        def related(url: str) -> list[int]:
            enquire, example = xapian.Enquire(database), xapian.RSet()
            example.add_document(numbers[url])
            expansion = [item.term for item in enquire.get_eset(25, example)]
            enquire.set_query(xapian.Query(xapian.Query.OP_OR, expansion))
            return [hit.docid for hit in enquire.get_mset(0, 11)]

        figures = {"import": seconds(index)}
        figures["search"] = latencies(search, task["queries"])
        figures["related"] = latencies(related, task["urls"])
        database.close()
    json.dump(figures, sys.stdout)


if __name__ == "__main__":
    main()
