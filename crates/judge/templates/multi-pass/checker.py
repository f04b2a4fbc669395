"""Called after each pass, with that pass's input."""

import icpc

kept = icpc.FEEDBACK / "number.txt"
task, given = icpc.INPUT.read_text().split()
if task == "encode":
    word = icpc.read_token("a word of 1 to 10 letters a and b", "[ab]{1,10}")
    kept.write_text(given)
    icpc.next_pass(f"decode\n{word}\n")

sent, received = int(kept.read_text()), icpc.read_int("x", 1, 1000)
if received != sent:
    icpc.reject(f"{sent} was decoded as {received}")
icpc.accept()
