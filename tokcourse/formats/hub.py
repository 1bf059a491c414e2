"""Real models' tokenizer files: fetched once from the Hugging Face Hub, and then kept on disk.

`huggingface_hub` is imported inside the functions, because loading it takes a moment.
"""

import logging
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

FILE_NAME = "tokenizer.json"
SECONDS_TO_ANSWER = 6.0

# hub name -> revision. A model's owner can change its files, and the lessons' ids must not change.
MODELS = {
    "openai-community/gpt2": "607a30d783dfa663caf39e06633721c8d4cfcd7e",
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "google-bert/bert-base-cased": "cd5ef92a9fb2f889e972770a36d4ed042daf221e",
    "google-bert/bert-base-multilingual-cased": "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
    "google-t5/t5-small": "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
}


def at_hand() -> dict[str, Path]:
    """The files of those `MODELS` that are on this computer, and so work with no network."""
    return {name: path for name in MODELS if (path := _on_disk(name))}


def fetch(name: str) -> Path:
    """The path of a model's tokenizer.json, which is downloaded unless it is here already.

    Raises ConnectionError if the Hub can't be reached, and FileNotFoundError if it has no such
    file to give.
    """
    if path := _on_disk(name):
        return path
    with _quietly():
        if not _hub_answers():
            raise ConnectionError(_offline_message(name))
        return _download(name)


def _on_disk(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(name, FILE_NAME, revision=MODELS.get(name))
    return Path(found) if isinstance(found, str) else None


def _hub_answers() -> bool:
    """Knock once before downloading: left to itself, the client retries for minutes."""
    from huggingface_hub import constants, get_session

    answered = threading.Event()

    def knock() -> None:
        with suppress(Exception):  # the ways to fail are many, and all of them mean no
            reply = get_session().head(constants.ENDPOINT, timeout=SECONDS_TO_ANSWER)
            if reply.status_code < 500:
                answered.set()

    # In a thread that we can walk away from, since no timeout covers looking up the host's name.
    thread = threading.Thread(target=knock, daemon=True)
    thread.start()
    thread.join(SECONDS_TO_ANSWER)
    return answered.is_set()


def _download(name: str) -> Path:
    from huggingface_hub import errors, hf_hub_download

    try:
        return Path(hf_hub_download(name, FILE_NAME, revision=MODELS.get(name)))
    except errors.GatedRepoError:
        raise PermissionError(
            f"The owner of {name} asks you to accept its terms. Do so on huggingface.co, and log "
            "in with `hf auth login`."
        ) from None
    except Exception as error:
        # A missing model or file may be the error itself, or the cause of a vaguer one.
        reply = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
        # Our own models do exist, so for them a refusal means that something is in the way.
        if getattr(reply, "status_code", None) in (401, 403, 404) and name not in MODELS:
            raise FileNotFoundError(
                f"The Hugging Face Hub gives no {FILE_NAME} for {name!r}, and there is no file "
                f"of that name here. Check the spelling. The course uses: {', '.join(MODELS)}."
            ) from None
        if isinstance(error, OSError) and error.errno:  # a full disk, say: no fault of the network
            raise
        raise ConnectionError(_offline_message(name)) from error


def _offline_message(name: str) -> str:
    command = "tokcourse download" if name in MODELS else f"tc.pretrained({name!r})"
    return (
        f"{name} is not on this computer yet, and the Hugging Face Hub can't be reached. "
        f"Run `{command}` once while you are online; after that it works offline."
    )


@contextmanager
def _quietly() -> Iterator[None]:
    """Keep the client's progress bars and advice out of a lesson's output."""
    from huggingface_hub.utils.tqdm import (
        are_progress_bars_disabled,
        disable_progress_bars,
        enable_progress_bars,
    )

    logger = logging.getLogger("huggingface_hub")
    with warnings.catch_warnings(action="ignore"), ExitStack() as undo:
        undo.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL)
        if not are_progress_bars_disabled():
            undo.callback(enable_progress_bars)
            disable_progress_bars()
        yield
