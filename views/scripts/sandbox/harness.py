"""Runs a contestant's program as `python3 program.py < input` would, with fresh globals each time."""

import atexit
import builtins
import contextlib
import gc
import io
import json
import linecache
import os
import sys
import traceback
import types

PROGRAM = "program.py"
FRAMES_SHOWN = 20
LINES_FLUSHED = 1000
FIRST_BUILTINS = dict(vars(builtins))
FIRST_RECURSION_LIMIT = sys.getrecursionlimit()


def input(prompt=""):
    """Unlike Python's own input(), this leaves its prompt out of the output."""
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


class Buffer(io.BufferedWriter):
    """Flushes the lines that the page can show as they are printed. Flushing every line would be ten times slower."""

    flushes_left = LINES_FLUSHED

    def flush(self):
        if self.flushes_left > 0:
            self.flushes_left -= 1
            super().flush()

    def close(self):
        super().flush()
        super().close()


def reopen(number, path, mode):
    """The last program may have closed or replaced a standard stream, so each is made anew."""
    opened = os.open(path, os.O_RDONLY if mode == "r" else os.O_WRONLY)
    if opened != number:
        os.dup2(opened, number)
        os.close(opened)
    if mode == "r":
        return open(number, encoding="utf-8", closefd=False)
    return io.TextIOWrapper(Buffer(io.FileIO(number, "w", closefd=False)), encoding="utf-8", line_buffering=True)


def describe(error):
    report = traceback.TracebackException.from_exception(error)
    part = report
    while part:
        own = [frame for frame in part.stack if frame.filename == PROGRAM]
        part.stack = traceback.StackSummary.from_list(own[-FRAMES_SHOWN:])
        part = part.__cause__ or part.__context__
    if isinstance(error, SyntaxError) and error.filename == PROGRAM:
        line = error.lineno
    else:
        line = report.stack[-1].lineno if report.stack else None
    return {"name": type(error).__name__, "message": str(report), "line": line, "trace": "".join(report.format())}


def execute(code, module):
    try:
        exec(compile(code, PROGRAM, "exec"), vars(module))
    except SystemExit as exit:
        if exit.code not in (None, 0):
            return {"kind": "exit", "code": str(exit.code)}
    except BaseException as error:
        # The program's data goes first, since describing a MemoryError takes memory too.
        if isinstance(error, MemoryError):
            traceback.clear_frames(error.__traceback__)
            vars(module).clear()
        sys.setrecursionlimit(FIRST_RECURSION_LIMIT)
        return {"kind": "error", "error": describe(error)}
    return {"kind": "done"}


def finish(module, streams, buffers):
    """Does what Python does at its exit, so that output which is still in a buffer is not lost."""
    atexit._run_exitfuncs()
    for stream in [sys.stdout, sys.stderr, *streams, *vars(module).values()]:
        # The program may have closed or detached it.
        with contextlib.suppress(ValueError, OSError):
            if isinstance(stream, io.IOBase):
                stream.flush()
    for buffer in buffers:
        with contextlib.suppress(ValueError, OSError):
            buffer.close()
    sys.stdin = sys.stdout = sys.stderr = None
    vars(module).clear()
    # A file that the program opened on a standard stream closes that stream when it is collected.
    gc.collect()


def run(code, input_path):
    vars(builtins).update(FIRST_BUILTINS, input=input)
    sys.setrecursionlimit(FIRST_RECURSION_LIMIT)
    sys.stdin = sys.__stdin__ = reopen(0, input_path, "r")
    sys.stdout = sys.__stdout__ = reopen(1, "/dev/stdout", "w")
    sys.stderr = sys.__stderr__ = reopen(2, "/dev/stderr", "w")
    streams = [sys.stdout, sys.stderr]
    buffers = [stream.buffer for stream in streams]
    sys.argv = [PROGRAM]
    linecache.cache[PROGRAM] = (len(code), None, code.splitlines(keepends=True), PROGRAM)
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    ending = execute(code, module)
    finish(module, streams, buffers)
    return json.dumps(ending)
