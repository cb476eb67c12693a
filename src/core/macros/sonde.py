"""Sonde's API for macros. The help page "Macros" describes it."""

import linecache as _linecache
import sys as _sys
from array import array as _array
from io import StringIO as _StringIO
from io import TextIOBase as _TextIOBase
from types import SimpleNamespace as _SimpleNamespace

import _stage
from pyodide.code import eval_code_async as _eval_code_async
from pyodide.ffi import JsException as _JsException
from pyodide.ffi import JsProxy as _JsProxy
from pyodide.ffi import create_proxy as _create_proxy
from pyodide.ffi import jsnull as _jsnull
from pyodide.ffi import to_js as _to_js

_FILE = "<macro>"


class Error(Exception):
    """Sonde could not do what was asked."""


class Record(_SimpleNamespace):
    """Its fields can be read as record.name, or as record["name"]."""

    def __getitem__(self, name):
        return vars(self)[name]

    def __iter__(self):
        return iter(vars(self))

    def __len__(self):
        return len(vars(self))

    def get(self, name, default=None):
        return vars(self).get(name, default)

    def keys(self):
        return vars(self).keys()

    def items(self):
        return vars(self).items()


class _Pending:
    """An answer on its way. It says so when it is used without await."""

    def __init__(self, name, promise):
        self._name, self._promise = name, promise

    def __await__(self):
        try:
            return _inward((yield from self._promise.__await__()))
        except _JsException as error:
            raise Error(error.message) from None

    def __repr__(self):
        return f"(not ready: put await before sonde.{self._name})"

    def _refuse(self, *_):
        raise TypeError(f"Put await before sonde.{self._name}(…).")

    __getattr__ = __getitem__ = __iter__ = __len__ = _refuse


def _inward(value):
    if isinstance(value, _JsProxy):
        value = value.to_py()
    if isinstance(value, memoryview):
        return _array(value.format, value.tobytes())
    if isinstance(value, dict):
        return Record({key: _inward(item) for key, item in value.items()})
    if isinstance(value, list):
        return [_inward(item) for item in value]
    return None if value is _jsnull else value


def _outward(value):
    if isinstance(value, (dict, Record)):
        return {str(key): _outward(item) for key, item in value.items()}
    if value is None or isinstance(value, (str, int, float, _array, memoryview)):
        return value
    if hasattr(type(value), "__float__"):
        return float(value)
    return [item if type(item) is float else _outward(item) for item in value]


def _options(given, keywords):
    """from is a keyword of Python's own, so it is spelled from_."""
    return {key.removesuffix("_"): value for key, value in dict(given, **keywords).items()}


def _call(name, *args):
    try:
        return getattr(_stage.api, name)(*_to_js(_outward(args)))
    except _JsException as error:
        raise Error(error.message) from None


def _ask(name, *args):
    return _Pending(name, _call(name, *args))


def channels():
    return _ask("channels")


def objects():
    return _ask("objects")


def operations(name=None):
    return _ask("operations", name)


def read(id, options=(), /, **more):
    return _ask("read", id, _options(options, more))


def apply(operation, inputs=(), params=(), /, **more):
    return _ask("apply", operation, inputs, _options(params, more))


def keep(data, name):
    return _ask("keep", data, name)


def show(data, title=None):
    _call("show", data, title)


def plot(signals, title=None):
    _call("plot", signals, title)


def signal(x, y, labels=(), /, **more):
    return _inward(_call("signal", x, y, _options(labels, more)))


def table(columns, units=None):
    return _inward(_call("table", columns, units))


def image(width, height, values, labels=(), /, **more):
    return _inward(_call("image", width, height, values, _options(labels, more)))


class _Console(_TextIOBase):
    def write(self, text):
        _stage.write(text)
        return len(text)


def _line_now():
    frame = _sys._getframe()
    while frame and frame.f_code.co_filename != _FILE:
        frame = frame.f_back
    return frame and frame.f_lineno


def _explain(error):
    line, text, step = None, str(error), error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == _FILE:
            line = step.tb_lineno
        step = step.tb_next
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        line, text = error.lineno, error.msg
    if isinstance(error, ModuleNotFoundError):
        text = (
            f'There is no module "{error.name}". Only the standard library is included: numpy, scipy, pandas and '
            "matplotlib are not. Use sonde.apply for filters, spectra and fits, and sonde.plot to draw."
        )
    return {"failure": f"{type(error).__name__}: {text}".removesuffix(": ")[:2000], "line": line}


async def _run(code):
    _sys.stdout = _sys.stderr = _Console()
    _sys.stdin = _StringIO()
    _linecache.cache[_FILE] = (len(code), None, code.splitlines(True), _FILE)
    _stage.begin(_create_proxy(_line_now))
    try:
        value = await _eval_code_async(code, {"__name__": "__main__", "sonde": _sys.modules[__name__]}, filename=_FILE)
        if isinstance(value, _Pending):
            value = await value
        if isinstance(value, Record) and "kind" in value:
            show(value)
        elif value is not None:
            print(value)
    except BaseException as error:
        if not isinstance(error, SystemExit) or error.code:
            return _to_js(_explain(error))
    return _to_js({})
