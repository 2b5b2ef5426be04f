"""A helper process: runs the functions that its parent sends, one at a time, and ends with it."""

import ctypes
import gc
import os
import pickle
import resource
import signal
import struct
import sys
from typing import BinaryIO

LENGTH = struct.Struct("!Q")
_PR_SET_PDEATHSIG = 1


def framed(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data


def _answer(call: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(call)
        return framed((True, function(*arguments)))
    except MemoryError:
        os._exit(1)  # what is left of this process cannot be trusted
    except Exception as error:
        return framed((False, error))


def serve(calls: BinaryIO, answers: BinaryIO, seconds: float) -> None:
    while len(head := calls.read(LENGTH.size)) == LENGTH.size:
        call = calls.read(LENGTH.unpack(head)[0])
        # The alarm's default action ends the process, also in the middle of C code.
        signal.setitimer(signal.ITIMER_REAL, seconds)
        answer = _answer(call)
        signal.setitimer(signal.ITIMER_REAL, 0)
        answers.write(answer)
        answers.flush()


def main() -> None:
    seconds, memory = float(sys.argv[1]), int(sys.argv[2])
    if memory and sys.platform == "linux":
        ceiling = resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (memory if ceiling < 0 else min(memory, ceiling), ceiling))
    if sys.platform == "linux":  # a call that hangs would not notice that its parent was killed
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    gc.set_threshold(300_000)  # a night makes many small objects and hardly any cycles
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library that prints must not corrupt the answers
    serve(sys.stdin.buffer, answers, seconds)
    os._exit(0)  # every answer is sent, and the night should not wait while a large heap is freed


if __name__ == "__main__":
    main()
