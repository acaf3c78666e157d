"""Runs `velahome` in this process, on folders and zips that a test has made."""

import json
import shutil
import zipfile

from click.testing import CliRunner
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from bundle_rig import sha256
from velahome.cli.run import run_command
from velahome.cli.verify import report_command, verify_command
from velahome.evidence.writing import folder

_COMMANDS = {"run": run_command, "report": report_command, "verify": verify_command}


def velahome(command, *arguments):
    """The result's return_value is the exit status. An InputError is raised as it is."""
    options = {"standalone_mode": False, "catch_exceptions": False}
    return CliRunner().invoke(_COMMANDS[command], list(map(str, arguments)), **options)


def run(out, *arguments):
    done = velahome("run", *arguments, "--target", "native", "--out", out)
    assert done.return_value == 0, done.output
    return done


def verified(*arguments):
    done = velahome("verify", *arguments, "--json")
    found = json.loads(done.stdout)
    assert done.return_value == (0 if found["passed"] else 1)
    return found


def messages(entry):
    return "\n".join(finding["message"] for finding in entry["findings"])


def copy_of(out, tmp_path):
    return shutil.copytree(out, tmp_path / "copy")


def update_index(out):
    """As a forger would, after any change."""
    index = json.loads((out / folder.INDEX).read_text())
    paths = [out / folder.REPORT, *out.glob("*/statement.json"), *out.glob("*.log")]
    index["sha256"] = {p.relative_to(out).as_posix(): sha256(p.read_bytes()) for p in paths}
    (out / folder.INDEX).write_text(json.dumps(index))


def members(out, prefix=""):
    paths = (path for path in out.rglob("*") if path.is_file())
    return {prefix + path.relative_to(out).as_posix(): path.read_bytes() for path in paths}


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def key_pair(folder, name):
    key, paths = Ed25519PrivateKey.generate(), (folder / f"{name}.pem", folder / f"{name}.pub")
    private = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    public = key.public_key().public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo)
    for path, data in zip(paths, (private, public), strict=True):
        path.write_bytes(data)
    return paths
