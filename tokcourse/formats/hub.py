"""Real models' files: fetched once from the Hugging Face Hub, and then kept on disk.

`huggingface_hub` and threads are imported inside the functions, because a browser has neither.
"""

import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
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

LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"  # the one that the course also runs
WEIGHTS = "model.safetensors"
WEIGHTS_MB = 269


def name_of(path: Path) -> str | None:
    """Which of `MODELS` a file belongs to. Its folder is named after the revision."""
    return next((name for name in MODELS if MODELS[name] == path.parent.name), None)


def fetch_language_model() -> tuple[Path, Path]:
    """The paths of the language model's weights, and of the settings with its chat template."""
    return fetch(LANGUAGE_MODEL, WEIGHTS), fetch(LANGUAGE_MODEL, "tokenizer_config.json")


def fetch(name: str, file: str = FILE_NAME) -> Path:
    """The path of one of a model's files, which is downloaded unless it is here already.

    Raises ConnectionError if the Hub can't be reached or won't serve us. For a name outside
    `MODELS`, raises FileNotFoundError if it has no such file, and PermissionError if the model's
    terms have to be accepted.
    """
    from huggingface_hub import hf_hub_download

    if path := on_disk(name, file):
        return path
    with _quietly(keep_bars=file == WEIGHTS):
        if obstacle := _obstacle():
            raise _not_here(name, file, obstacle)
        if file == WEIGHTS:
            print(f"Downloading the weights of {name}, once: {WEIGHTS_MB} MB.", file=sys.stderr)
        try:
            return Path(hf_hub_download(name, file, revision=MODELS.get(name)))
        except Exception as error:
            if isinstance(error, OSError) and error.errno:  # a full disk, say: no fault of the Hub
                raise
            raise _explained(name, file, error) from None


def on_disk(name: str, file: str = FILE_NAME) -> Path | None:
    """The path of one of a model's files, if it has been downloaded."""
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(name, file, revision=MODELS.get(name))
    return Path(found) if isinstance(found, str) else None


def _obstacle() -> str | None:
    """Knock once before downloading: left to itself, the client retries for minutes."""
    import threading

    from huggingface_hub import constants, get_session

    if constants.HF_HUB_OFFLINE:
        return "HF_HUB_OFFLINE (or TRANSFORMERS_OFFLINE) forbids downloads. Unset it and try again."
    replies = []

    def knock() -> None:
        with suppress(Exception):  # the ways to fail are many, and all of them mean no
            replies.append(get_session().head(constants.ENDPOINT, timeout=SECONDS_TO_ANSWER))

    # In a thread that we can walk away from, since no timeout covers looking up the host's name.
    thread = threading.Thread(target=knock, daemon=True)
    thread.start()
    thread.join(SECONDS_TO_ANSWER)
    if replies and replies[0].status_code < 500:
        return None
    return "the Hugging Face Hub can't be reached. Check that you are online, or try again later."


def _explained(name: str, file: str, error: BaseException) -> OSError:
    """The client's error, as one that says what went wrong and what to do."""
    from huggingface_hub import errors

    if isinstance(error, errors.LocalEntryNotFoundError):  # a vague one, around the real one
        error = error.__cause__ or error
    if isinstance(error, errors.GatedRepoError):
        return PermissionError(
            f"The owner of {name} asks you to accept its terms. Do so on huggingface.co, and log "
            "in with `hf auth login`."
        )
    reply = getattr(error, "response", None)
    # The Hub answers 401 for a model that doesn't exist, so as not to give away private ones.
    if reply is not None and reply.status_code in (401, 404) and name not in MODELS:
        return FileNotFoundError(
            f"The Hugging Face Hub gives no {file} for {name!r}, and there is no file of that "
            "name here. Check the spelling. For a private model, or if your token has expired, "
            f"log in with `hf auth login`. The course uses: {', '.join(MODELS)}."
        )
    cause = error if reply is None else f"HTTP {reply.status_code} {reply.reason_phrase}"
    advice = "Try later, or on another network. If HF_TOKEN or HF_ENDPOINT is set, try without it."
    return _not_here(name, file, f"its download failed ({cause}). {advice}")


def _not_here(name: str, file: str, reason: str) -> ConnectionError:
    # By its Python, since a terminal may not have `tokcourse` on its PATH.
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    what, command = name, f"{python} -m tokcourse download"
    if name == LANGUAGE_MODEL and file != FILE_NAME:
        what, command = f"The language model ({WEIGHTS_MB} MB)", f"{command} --model"
    error = ConnectionError(f"{what} is not on this computer yet, and {reason}")
    if name in MODELS:
        # A lesson shows a note. The command prints only the message, so never advises itself.
        error.add_note(f"Once `{command}` has succeeded, the lessons work offline.")
    return error


@contextmanager
def _quietly(keep_bars: bool) -> Iterator[None]:
    """Keep the client's advice, and a short download's progress bars, out of a lesson's output."""
    from huggingface_hub.utils.tqdm import disable_progress_bars

    def says_it_waits(record: logging.LogRecord) -> bool:
        return "Retry" in record.getMessage()  # for a busy Hub, which can take minutes

    with warnings.catch_warnings(action="ignore"), ExitStack() as undo:
        for handler in logging.getLogger("huggingface_hub").handlers:
            handler.addFilter(says_it_waits)
            undo.callback(handler.removeFilter, says_it_waits)
        with nullcontext() if keep_bars else disable_progress_bars():
            yield
