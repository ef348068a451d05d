"""A disk that a test can fill."""

import os


def on_small_disk(folder, size_mib, command):
    """Returns a command that runs this one in a mount namespace where the folder is a tmpfs."""
    unprivileged = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
    drop = [] if os.geteuid() == 0 else ["setpriv", "--ambient-caps=-all", "--inh-caps=-all"]
    mount = f'mount -t tmpfs -o size={size_mib}m tmpfs "$0" && exec "$@"'
    return ["unshare", "--mount", *unprivileged, "sh", "-c", mount, folder, *drop, *command]
