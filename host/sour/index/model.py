"""The embedding model: text in, a unit vector out."""

import os
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import numpy as np

from sour.index.terms import Floats
from sour.model.settings import MODEL_TOKENIZER
from sour.model.text import Block

_TOKENS = 128
_CHARS = 8 * _TOKENS
_MULTILINGUAL_VOCABULARY = 100_000
_PAGE_CHARS = 300
_PAGES_REMEMBERED = 4


def gist(title: str, main: list[Block]) -> str:
    """As much of a page as the model reads."""
    parts, length = [title], len(title)
    for block in main:
        if length > _CHARS:
            break
        if block.text != title:
            parts.append(block.text[:_CHARS])
            length += len(block.text)
    return "\n".join(parts)[:_CHARS].strip()


class Model:
    """Any thread may call it. A call uses one core."""

    def __init__(self, folder: Path, weights: Path) -> None:
        # Unless told before it loads, onnxruntime reports its use to its maker.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        import tokenizers

        onnxruntime.disable_telemetry_events()
        tokenizers.set_max_threads(1)
        tokenizer = tokenizers.Tokenizer.from_file(folder / MODEL_TOKENIZER)
        tokenizer.padding = None
        tokenizer.truncation = tokenizers.Truncation(max_length=_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._multilingual = self._tokenizer.get_vocab_size() > _MULTILINGUAL_VOCABULARY
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # It would keep its largest size for good.
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._inputs = {given.name for given in self._session.get_inputs()}
        self._helper = ThreadPoolExecutor(1, "embedding a query")
        self._one_page_at_a_time = threading.Lock()
        self._recent = lru_cache(maxsize=_PAGES_REMEMBERED)(self.run)
        self.width = len(self.embed("width"))

    def embed(self, text: str) -> Floats:
        """A page just read is wanted by the sidebar and by the indexes, and is embedded once."""
        if len(text) < _PAGE_CHARS:
            return self.run(text)
        with self._one_page_at_a_time:
            return self._recent(text)

    def embed_meanwhile(self, query: str) -> Future[Floats]:
        """On another thread, so that the text index is searched at the same time."""
        return self._helper.submit(self.run, query)

    def run(self, text: str) -> Floats:
        ids = np.array([self._tokenizer.encode(text[:_CHARS]).ids], np.int64)
        given = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        states = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        mean: Floats = states[0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    def can_read(self, text: str, language: str = "en") -> bool:
        """To an English model all Chinese, or all German, looks much alike."""
        is_english = language == "en" and len(text.encode("ascii", "ignore")) > 0.8 * len(text)
        return bool(text) and (self._multilingual or is_english)

    def pieces(self, word: str) -> int:
        """Into how many tokens a word falls: one if it is common, many if it is nonsense."""
        return len(self._tokenizer.encode(word, add_special_tokens=False))
