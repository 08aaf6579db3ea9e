"""A small library on several subjects, asked through the Python API."""

import pytest

from sour.client.api import Client
from tests.concepts.pages import PAGES


class InProcess(Client):
    def __init__(self, shelf):
        self.shelf = shelf

    def call(self, request, on_progress=None):
        self.shelf.settle()
        return self.shelf.library.answer(request)

    def find(self, query):
        return {hit.url for hit in self.search(query, 100)}

    def top(self, url, facet="topic"):
        return next((value.term for value in self.facets(url)[facet]), None)


@pytest.fixture
def empty(shelf):
    return InProcess(shelf)


@pytest.fixture
def library(shelf, empty):
    for url, html in PAGES.items():
        shelf.read(url, html, media_type="text/html")
    return empty
