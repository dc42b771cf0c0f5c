"""Install the course in a folder of its own, then run it.

python start.py                  open your copy of the lessons
python start.py COMMAND ...      run a regression-lessons command; --help lists them
python start.py test [OPTIONS]   run the tests; the options go to pytest
"""

# Even Python 2 must be able to parse this file, to get as far as the message below.
import os
import signal
import subprocess
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("The course needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

from pathlib import Path

project = Path(__file__).resolve().parent
words = sys.argv[1:]
if words[:1] == ["test"]:
    os.chdir(project)
    venv, extras, program, words = project / ".venv-test", "[test]", "pytest", words[1:]
else:
    venv, extras, program = project / ".venv", "", "regression-lessons"
    if not words or words[0] in ("--", "--solutions"):
        words.insert(0, "start")
programs = venv / ("Scripts" if os.name == "nt" else "bin")

# Written last, so an interrupted install has none. It holds the path because moving breaks a venv.
receipt = venv / "installed.txt"
wanted = bytes(project) + b"\n" + (project / "pyproject.toml").read_bytes()
if not receipt.exists() or receipt.read_bytes() != wanted:
    sys.stderr.write("Installing into " + str(venv) + ". This takes a few minutes, once.\n")
    receipt.unlink(missing_ok=True)
    pip = [str(programs / "python"), "-m", "pip", "--disable-pip-version-check"]
    try:
        subprocess.check_call([sys.executable, "-m", "venv", str(venv)])
        subprocess.check_call(pip + ["install", "--quiet", "-e", "." + extras], cwd=project)
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        sys.exit("The install did not finish. Run this again; docs/running.md has more help.")
    receipt.write_bytes(wanted)

command = [str(programs / program)] + words
if os.name != "nt":
    os.execv(command[0], command)
# Windows cannot hand this process over, so wait, and leave Ctrl+C to the program.
signal.signal(signal.SIGINT, lambda *_: None)
sys.exit(subprocess.call(command))
