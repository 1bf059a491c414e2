"""Reading people's own files, whatever their encoding. See docs/learning/reading.md.

documents  `read_text` and `read_documents`, with their limits and warnings
finding    the file that a path means, and the files that a folder holds
binary     files that are not plain text
decoding   from a file's bytes to its text
guessing   the encoding of bytes that are not UTF-8
"""

from tokcourse.text.reading.documents import (
    Document,
    ReadingWarning,
    as_document,
    read_documents,
    read_folder,
    read_text,
)

__all__ = [
    "Document",
    "ReadingWarning",
    "as_document",
    "read_documents",
    "read_folder",
    "read_text",
]
