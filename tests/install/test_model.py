"""Fetching and choosing the model."""

import pytest

import sour
from sour.client.launch import is_running
from sour.model.settings import DEFAULT_MODEL, load_settings, model_folder


def publish(hub, name, *files):
    hub.files |= {f"{name}/{file}": file.encode() for file in files}


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_only_the_tokenizer_and_the_first_weights_are_fetched_and_only_once(user, hub):
    publish(hub, DEFAULT_MODEL, "tokenizer.json", "onnx/model.onnx", "model.onnx", "README.md")
    assert f"Downloading the model {DEFAULT_MODEL}" in user.sour("setup").stdout
    assert files_in(model_folder(user.home, DEFAULT_MODEL)) == {"tokenizer.json", "onnx/model.onnx"}
    assert len(hub.downloads) == 2
    requests = len(hub.headers)
    assert "Downloading" not in user.sour("setup").stdout
    assert len(hub.headers) == requests


def test_a_download_stays_in_the_home_and_carries_no_token_or_telemetry(user, hub):
    publish(hub, DEFAULT_MODEL, "tokenizer.json", "model.onnx")
    user.environ["HF_TOKEN"] = "not-a-real-token"
    user.sour("setup")
    assert list(user.folder.iterdir()) == []
    assert list(user.home.models.iterdir()) == [model_folder(user.home, DEFAULT_MODEL)]
    assert [path for path in user.home.models.rglob("*") if path.stat().st_mode & 0o077] == []
    for headers in hub.headers:
        assert "authorization" not in headers
        assert {part.split("/")[0] for part in headers["user-agent"].split("; ")} <= {
            "unknown",
            "hf_hub",
            "python",
        }


def test_no_model_asks_the_hub_nothing_and_keeps_the_setting(user, hub):
    user.sour("setup", "--no-model")
    assert hub.headers == []
    assert load_settings(user.home).model == DEFAULT_MODEL


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([], "no public model of that name"),
        (["tokenizer.json"], "it has no onnx/model_quantized.onnx"),
        (["tokenizer.json", "model.onnx"], "the hub answered 403"),
    ],
)
def test_a_failed_download_leaves_a_working_install_and_no_half_model(user, hub, files, cause):
    publish(hub, DEFAULT_MODEL, *files)
    hub.refused.add(f"{DEFAULT_MODEL}/model.onnx")
    output = user.sour("setup", "--browser-dir", "profile").stdout
    assert cause in output and "words and links alone" in output
    assert list(user.home.models.iterdir()) == []
    assert "model" in [check["name"] for check in user.doctor()["note"]]


def test_a_new_model_stops_the_daemon_and_an_unchanged_one_does_not(user, hub):
    publish(hub, "other/model", "tokenizer.json", "model.onnx")
    with sour.connect(user.home.root) as library:
        library.status()
    user.sour("setup", "--no-model")
    assert is_running(user.home)
    user.sour("setup", "--model", "other/model")
    assert not is_running(user.home)
    assert load_settings(user.home).model == "other/model"


def test_a_folder_is_saved_by_its_absolute_path_and_used_where_it_is(user, hub):
    (user.folder / "mine").mkdir()
    for file in ("tokenizer.json", "model.onnx"):
        (user.folder / "mine" / file).touch()
    user.sour("setup", "--model", "mine")
    assert load_settings(user.home).model == str(user.folder / "mine")
    assert hub.headers == []


@pytest.mark.parametrize("name", ["", "..", "/no/such/folder", "a/b/c", "two words", "empty"])
def test_what_is_neither_a_name_nor_a_models_folder_is_refused(user, name):
    (user.folder / "empty").mkdir()
    assert "is not a model" in user.refusal("setup", "--model", name)
    assert not user.home.root.exists()
