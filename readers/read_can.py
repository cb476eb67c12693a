"""Decodes frames by a DBC with cantools, and prints each signal's numbers and labels. Each file is {dbc, frames}."""
import json
import math
import struct
import sys

import cantools


def read(path):
    with open(path) as file:
        job = json.load(file)
    # This version takes a float's size from its bits, and knows no type 2 for a double.
    database = cantools.db.load_string(job["dbc"].replace(" : 2;", " : 1;"), "dbc")
    messages = {message.frame_id: message for message in database.messages}
    numbers, labels = {}, {}
    for frame in job["frames"]:
        message, data = messages[int(frame["id"], 16)], bytes.fromhex(frame["data"])
        for name, value in message.decode(data, decode_choices=False).items():
            shown = {"double": struct.pack(">d", value).hex()} if math.isfinite(value) else None
            numbers.setdefault(f"{message.name}_{name}", []).append(shown)
        for name, value in message.decode(data).items():
            if isinstance(value, str):
                labels.setdefault(f"{message.name}_{name}_label", []).append(value)
    return {"numbers": numbers, "labels": labels}


print(json.dumps([read(path) for path in sys.argv[1:]]))
