"""Names that Python provides.

They are written out, not asked of the running interpreter, so that a report is the same under
every version. Each list spans Python 3.8 to 3.15.
"""

from gate.support.text import word_set

BUILTINS = word_set(
    """
    ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError
    BrokenPipeError BufferError BytesWarning ChildProcessError ConnectionAbortedError
    ConnectionError ConnectionRefusedError ConnectionResetError DeprecationWarning EOFError
    Ellipsis EncodingWarning EnvironmentError Exception ExceptionGroup FileExistsError
    FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError
    ImportWarning IndentationError IndexError InterruptedError IsADirectoryError KeyError
    KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError NotADirectoryError
    NotImplemented NotImplementedError OSError OverflowError PendingDeprecationWarning
    PermissionError ProcessLookupError PythonFinalizationError RecursionError ReferenceError
    ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration StopIteration SyntaxError
    SyntaxWarning SystemError SystemExit TabError TimeoutError TypeError UnboundLocalError
    UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning
    UserWarning ValueError Warning WindowsError ZeroDivisionError abs aiter all anext any ascii bin
    bool breakpoint bytearray bytes callable chr classmethod compile complex copyright credits
    delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr globals
    hasattr hash help hex id input int isinstance issubclass iter len license list locals map max
    memoryview min next object oct open ord pow print property quit range repr reversed round set
    setattr slice sorted staticmethod str sum super tuple type vars zip __annotations__
    __build_class__ __builtins__ __cached__ __class__ __debug__ __doc__ __file__ __import__
    __loader__ __module__ __name__ __package__ __path__ __qualname__ __spec__
    __annotate__ __dict__ __firstlineno__ __lazy_import__ ImportCycleError frozendict sentinel
    """
)

# Put there by IPython, type checkers and profilers, or left from Python 2.
INJECTED = word_set(
    """
    display get_ipython profile reveal_locals reveal_type StandardError basestring buffer cmp
    execfile file intern long raw_input unichr unicode xrange
    """
)

STANDARD_LIBRARY = word_set(
    """
    __future__ __main__ _thread abc aifc annotationlib antigravity argparse array ast asynchat
    asyncio asyncore atexit audioop base64 bdb binascii binhex bisect builtins bz2 cProfile
    calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall
    compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses
    dataclasses datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum
    errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath
    getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib
    imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache locale
    logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt
    multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os
    ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix
    posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pyexpat queue quopri random re
    readline reprlib resource rlcompleter runpy sched secrets select selectors shelve shlex shutil
    signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants
    sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig
    syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter
    token tokenize tomllib trace traceback tracemalloc tty turtle types typing unicodedata unittest
    urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc
    zipapp zipfile zipimport zlib zoneinfo
    """
)

# Compiled in, or loaded before any script: no file can stand in for these.
PRELOADED = word_set(
    """
    __main__ _thread abc atexit builtins codecs encodings errno gc genericpath io itertools marshal
    os posix posixpath site stat sys time zipimport
    """
)

# Every object, class or abstract class has these, beside the `__special__` names.
# The rest are a mock's: a test may have put one in the object's place.
OBJECT_MEMBERS = word_set(
    """
    _abc_impl _is_protocol mro assert_any_call assert_called assert_called_once
    assert_called_once_with assert_called_with assert_has_calls assert_not_called call_args
    call_args_list call_count called method_calls mock_calls reset_mock return_value side_effect
    """
)

# Decorators that leave a definition's arguments, result and members as they are.
TRANSPARENT_DECORATORS = word_set(
    """
    abstractmethod classmethod dataclass deprecated final no_type_check overload override
    runtime_checkable staticmethod total_ordering unique
    """
)
# These keep the arguments, but not the result.
ARGUMENT_KEEPING_DECORATORS = frozenset(
    {"asynccontextmanager", "cache", "contextmanager", "lru_cache"}
)
PROPERTY_DECORATORS = frozenset(
    {"abstractproperty", "cached_property", "deleter", "getter", "property", "setter"}
)
# Bases that add no members but those of `object`.
EMPTY_BASES = frozenset({"Generic", "object"})
ENUM_BASES = word_set("Enum Flag IntEnum IntFlag IntegerChoices StrEnum TextChoices")

# Libraries that projects often wrap in a module of the same name. Beside such a module, the name
# still means the library, whether or not a manifest lists it.
POPULAR_PACKAGES = word_set(
    """
    aiohttp alembic anthropic arrow boto3 celery click discord django docker elasticsearch fastapi
    firebase_admin flask git github graphql grpc httpx jinja2 jwt kafka kubernetes langchain
    markdown minio mysql numpy openai pandas psycopg pydantic pymongo pytest redis requests
    sentry_sdk slack_sdk sqlalchemy stripe supabase telegram torch twilio websockets yaml
    """
)
