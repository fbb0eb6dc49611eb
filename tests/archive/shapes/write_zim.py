"""Write the archive that standard input describes, with libzim, the writer behind every Kiwix archive."""

import json
import sys
from pathlib import Path

from libzim.writer import Creator, Hint, IndexData, Item, StringProvider


class Indexed(IndexData):
    """Words to index in place of an entry's own, as scrapers give them for shells and PDFs."""

    def __init__(self, title, words):
        self.title, self.words = title, words

    def has_indexdata(self):
        return True

    def get_title(self):
        return self.title

    def get_content(self):
        return self.words

    def get_keywords(self):
        return ""

    def get_wordcount(self):
        return len(self.words.split())


class Entry(Item):
    def __init__(self, entry):
        super().__init__()
        self.entry = entry
        if entry["indexed_as"] is not None:
            self.get_indexdata = lambda: Indexed(entry["title"], entry["indexed_as"])

    def get_path(self):
        return self.entry["path"]

    def get_title(self):
        return self.entry["title"]

    def get_mimetype(self):
        return self.entry["mime_type"]

    def get_contentprovider(self):
        return StringProvider(bytes.fromhex(self.entry["content"]))

    def get_hints(self):
        return {Hint.FRONT_ARTICLE: self.entry["is_front"]}


archive = json.load(sys.stdin)
with Creator(Path(sys.argv[1])).config_indexing(archive["has_index"], "eng") as zim:
    for name, value in archive["metadata"].items():
        zim.add_metadata(name, value)
    for entry in archive["entries"]:
        zim.add_item(Entry(entry))
