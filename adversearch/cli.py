"""The `adversearch` command."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from adversearch.base.disk import user_path
from adversearch.classroom.course import copy_course, notebooks
from adversearch.game import InputError

_COMMANDS = {
    "export": "Turn notebooks into linked web pages that need no kernel and no network.",
    "site": "Build a static web site on which notebooks run, with nothing to install.",
    "worksheet": "Make a printable sheet for each student on a roster, with solutions and a key.",
    "mark": "Mark a class's answers to those sheets, with feedback, and fill in a gradebook.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may not fit the terminal's encoding
        sys.stdout.reconfigure(errors="replace")
    if arguments and arguments[0] in _COMMANDS:
        return _command(arguments[0], arguments[1:])
    return _course(arguments)


def _command(name: str, arguments: list[str]) -> int:
    command = import_module(f"adversearch.classroom.{name}")
    parser = argparse.ArgumentParser(prog=f"adversearch {name}", description=_COMMANDS[name])
    command.add_arguments(parser)
    try:
        return int(command.run(parser.parse_intermixed_args(arguments)))
    except InputError as error:
        parser.exit(1, f"{parser.prog}: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, f"{parser.prog}: interrupted.\n")
    except OSError as error:
        parser.exit(1, f"{parser.prog}: cannot use {error.filename}: {error.strerror}.\n")


def _course(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="adversearch",
        usage="adversearch [--folder DIR] [--copy-only] [JupyterLab's options]",
        description="Copy the course into a folder of your own and open it in JupyterLab. "
        "Your files are never overwritten.",
        epilog="Other options, such as --port=8890 or --no-browser, go to JupyterLab. "
        "For lecturers there are also `adversearch site`, `adversearch export`, "
        "`adversearch worksheet` and `adversearch mark`.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--folder",
        type=user_path,
        default=Path("adversearch-course"),
        metavar="DIR",
        help="where your notebooks live (default: %(default)s)",
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--version", action="version", version=version("adversearch"))
    options, for_jupyter = parser.parse_known_args(arguments)
    if for_jupyter and (options.copy_only or not for_jupyter[0].startswith("-")):
        parser.error(f"cannot use {for_jupyter[0]} here. To name a folder, write --folder DIR.")

    folder = options.folder.resolve()
    try:
        print(*copy_course(folder), sep="\n", flush=True)
    except OSError as error:
        parser.exit(
            1,
            f"adversearch: cannot copy the course into {folder}: {error.strerror}. "
            "Choose a folder that you can write to, with --folder DIR.\n",
        )
    if not options.copy_only:
        print(
            "Starting JupyterLab. Leave this window open; press Ctrl+C twice to stop.", flush=True
        )
        _launch(folder, for_jupyter)
    return 0


def _launch(folder: Path, extra: list[str]) -> None:
    """Run JupyterLab in this process, so that Ctrl+C and signals reach it on every system."""
    from jupyterlab.labapp import LabApp

    # This Python's kernel comes before a python3 that the user once installed for another.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    ours = {"LabApp.default_url": f"/lab/tree/{notebooks()[0].name}"}
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours["ServerApp.allow_root"] = "True"
    if not any("root_dir" in option or "notebook-dir" in option for option in extra):
        ours["ServerApp.root_dir"] = str(folder)
    given = {option.lstrip("-").partition("=")[0] for option in extra}
    given |= {"ServerApp.allow_root"} if "allow-root" in given else set()
    launch: Callable[[list[str]], None] = LabApp.launch_instance
    launch([*(f"--{k}={v}" for k, v in ours.items() if k not in given), *extra])
