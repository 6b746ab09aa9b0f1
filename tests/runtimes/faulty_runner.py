"""A runner that returns its first input, and misbehaves in the way named when it meets a NaN."""

import os
import signal
import sys
import time

FAULT = sys.argv[1]
print("dtypespec-runner 1 name=echo version=2.0 forms=scalar", flush=True)
if FAULT == "deaf":
    time.sleep(60)
for line in sys.stdin:
    head, first = line.split("|")[:2]
    number = head.split()[0]
    dtype, _, *values = first.split()
    reply = f"{number} ok {dtype} {' '.join(values)}"
    if "7fc00000" in values:
        match FAULT:
            case "crash":
                os.kill(os.getpid(), signal.SIGKILL)
            case "exit":
                sys.exit("\x1b[31mno NaN here")
            case "hang":
                time.sleep(60)
            case "flood":
                while True:
                    sys.stdout.write("0" * 4096)
            case "chatter":
                print("debug " * 100_000, file=sys.stderr)
            case "binary":
                os.write(1, b"\xff\x00\xfe")
        reply = {
            "rubbish": "Loading model...",
            "twice": f"{reply}\n{reply}",
            "decimal": f"{number} ok {dtype} 1.5",
            "wide": f"{number} ok {dtype} ffffffffffffff80",
            "short": reply.rpartition(" ")[0],
            "dtype": reply.replace(dtype, "float64"),
            "refused": f"{number} refused no NaN",
            "rejected": f"{number} rejected",
            "unsupported": f"{number} unsupported not yet",
            "windows": "\ufeff" + reply.replace("7fc00000", " 0x7FC00000") + "\r",
        }.get(FAULT, reply)
    print(reply, flush=True)
