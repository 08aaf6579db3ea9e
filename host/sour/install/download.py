"""Downloads a model's two files: `python -m sour.install.download NAME FOLDER`.

It is a process of its own because huggingface_hub reads its settings, telemetry and cache folders
among them, from the environment when it is imported. A failure prints its cause and exits with 1.
"""

import sys

from huggingface_hub import errors, hf_hub_download

from sour.model.settings import MODEL_TOKENIZER, MODEL_WEIGHTS


def _download_first(name: str, files: tuple[str, ...], folder: str) -> None:
    for file in files:
        try:
            hf_hub_download(name, file, local_dir=folder, token=False)
        except errors.RemoteEntryNotFoundError:
            continue
        return
    raise FileNotFoundError(f"it has no {' or '.join(files)}")


def _cause(error: Exception) -> str:
    if isinstance(error, errors.RepositoryNotFoundError):
        return "there is no public model of that name"
    if isinstance(error, errors.HfHubHTTPError):
        return f"the hub answered {error.response.status_code}"
    if isinstance(error, errors.LocalEntryNotFoundError):
        if isinstance(error.__cause__, errors.HfHubHTTPError):
            return _cause(error.__cause__)
        return "the hub cannot be reached"
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__


def main(name: str, folder: str) -> int:
    try:
        _download_first(name, (MODEL_TOKENIZER,), folder)
        _download_first(name, MODEL_WEIGHTS, folder)
    except Exception as error:  # The HTTP client's errors share no base with the hub's.
        print(_cause(error))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
