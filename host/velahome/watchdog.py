"""Ends the programs that velahome has started, even if velahome itself is killed."""

import subprocess

# The kernel closes this shell's input however we die, and it then ends the guest's process group.
_WATCHDOG = 'read -r _; kill -s KILL -- "-$1"'


def start_watchdog(group: int) -> subprocess.Popen[bytes]:
    """Kills that process group once its own stdin is closed, by us or by our death."""
    return subprocess.Popen(
        ["/bin/sh", "-c", _WATCHDOG, "velahome-watchdog", str(group)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={},
        start_new_session=True,
    )
