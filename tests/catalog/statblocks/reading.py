from catalog.statblocks.as_json import summary
from catalog.statblocks.text import read_text


def read(text):
    [draft] = read_text(text)
    return summary(draft)


def picked(entry, *keys):
    return tuple(entry[key] for key in keys)


def doubts(entry):
    return {(flag["doubt"], flag["field"]) for flag in entry["flags"]}
