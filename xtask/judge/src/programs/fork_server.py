# Compiles the script that is its argument, and forks to run it once for each call.
#
# A call is a line of words in hexadecimal. The first is the folder to run in, and then NAME=VALUE
# after a NUL for each variable; the others are the arguments. Its reply is a line of JSON: the exit
# status, the signal, the CPU seconds and the peak kilobytes.
from __future__ import annotations

import gc
import os
import sys

# A real import would hide a module of that name beside the user's script.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, TracebackType

# Importing these has no effect that a script could notice, and costs more than most cases.
SHARED = {
    "array", "bisect", "collections", "copy", "dataclasses", "decimal", "fractions", "functools",
    "heapq", "itertools", "math", "operator", "random", "re", "statistics", "string", "threading",
    "typing",
}
SIGKILL = 9


def compiled(path: str) -> CodeType:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def prepare(path: str) -> CodeType | None:
    """The script's code, or None if each run has to meet the error for itself."""
    try:
        code = compiled(path)
    except (SyntaxError, ValueError):
        return None
    # A module of the user's own may hide one of these, or one that they import.
    neighbours = {name.split(".")[0] for name in os.listdir(sys.path[0])}
    if not neighbours & set(getattr(sys, "stdlib_module_names", SHARED)) - {"test", "code"}:
        for name in SHARED.intersection(code.co_names):
            __import__(name)
    return code


def serve(calls: int, replies: int) -> list[str]:
    """Returns only in a fork, with the words of its call."""
    with open(calls, "rb") as lines:
        for line in lines:
            fork = os.fork()
            if fork == 0:
                os.close(replies)
                os.setpgid(0, 0)
                return [os.fsdecode(bytes.fromhex(word.decode())) for word in line.split(b" ")[:-1]]
            _, status, usage = os.wait4(fork, 0)
            try:
                os.killpg(fork, SIGKILL)
            except OSError:
                pass
            code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else "null"
            signal = os.WTERMSIG(status) if os.WIFSIGNALED(status) else "null"
            seconds = usage.ru_utime + usage.ru_stime
            os.write(replies, f"[{code}, {signal}, {seconds}, {usage.ru_maxrss}]\n".encode())
    sys.exit()


def print_without_our_frames(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    while trace and trace.tb_frame.f_code.co_filename == "<string>":
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def calls_left() -> int:
    try:
        return 1 + calls_left()
    except RecursionError:
        return 0


def hide_from_recursion_limit(frames: int) -> None:
    """Lets the script recurse exactly as deep as it could with none of our frames below it."""
    set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit
    set_limit(get_limit() + frames)
    sys.__dict__.update(
        setrecursionlimit=lambda limit: set_limit(limit + frames if 0 < limit < 2**30 else limit),
        getrecursionlimit=lambda: get_limit() - frames if get_limit() < 2**30 else get_limit(),
    )


hide_from_recursion_limit(max(0, calls_left() - eval("calls_left()")))
path = sys.argv[1]
sys.path[0] = os.path.dirname(os.path.realpath(path))
code = prepare(path)
if hasattr(gc, "freeze"):
    gc.freeze()
setting, *arguments = serve(*map(int, os.environ.pop("TILTYARD_CHANNEL").split()))
folder, *variables = setting.split("\0")
os.chdir(folder)
os.environ.update(variable.partition("=")[::2] for variable in variables)
sys.argv = [path, *arguments]

# The fork ends as any script does: threads are joined, and files are flushed.
server, script = sys.modules["__main__"], type(sys)("__main__")
script.__dict__.update(__file__=path, __builtins__=__builtins__)
sys.modules["__main__"] = script
sys.excepthook = print_without_our_frames
exec(code or compiled(path), script.__dict__)  # noqa: S102
