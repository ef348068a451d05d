"""A real slurmctld and slurmd on loopback, with one node whose devices are plain files."""

import getpass
import os
import secrets
import socket
import subprocess

from support.pool import DEADLINE_S, wait_until
from support.ports import free_ports

NODE = "node1"
SETTINGS = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
GresTypes=npu
NodeName={node} NodeHostname={host} NodeAddr=127.0.0.1 CPUs=8 Gres=npu:{chip_count}
PartitionName=all Nodes=ALL Default=YES
"""


class Slurm:
    """Slurm listens on the address of the host's name, so that must be a loopback one."""

    def __init__(self, folder, device_files, chip_count):
        self.folder = folder
        self.environment = os.environ | {"SLURM_CONF": str(folder / "slurm.conf")}
        self.daemons = []
        host = socket.gethostname().partition(".")[0]
        assert socket.gethostbyname(host).startswith("127."), "Slurm would listen beyond loopback"
        settings = SETTINGS.format(
            folder=folder, host=host, node=NODE, ports=free_ports(2), user=getpass.getuser(),
            chip_count=chip_count,
        )
        (folder / "slurm.conf").write_text(settings)
        (folder / "gres.conf").write_text(f"Name=npu File={device_files}\n")
        (folder / "munge.key").touch(0o600)
        (folder / "munge.key").write_bytes(secrets.token_bytes(128))

    def start(self):
        names = {"socket": "socket", "key-file": "key", "pid-file": "pid", "seed-file": "seed"}
        files = [f"--{option}={self.folder}/munge.{end}" for option, end in names.items()]
        # --force lets the socket lie in a folder that only this user can enter.
        self.start_daemon("munged", "--foreground", "--force", *files)
        wait_until((self.folder / "munge.socket").exists)
        self.start_daemon("slurmctld", "-D")
        self.start_daemon("slurmd", "-D", "-N", NODE)
        wait_until(lambda: self.run("sinfo", "--noheader", "--format=%T").strip() == "idle")

    def start_daemon(self, name, *arguments):
        with (self.folder / f"{name}.log").open("w") as log:
            command = [f"/usr/sbin/{name}", *arguments]
            self.daemons.append(
                subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
            )

    def run(self, *command):
        return subprocess.check_output(command, env=self.environment, text=True, cwd=self.folder)

    def jobs(self, *options):
        return self.run("squeue", "--noheader", "--format=%i", *options).split()

    def cancel_all(self):
        for job in self.jobs():
            self.run("scancel", job)
        wait_until(lambda: not self.jobs())

    def stop(self):
        for daemon in reversed(self.daemons):
            daemon.terminate()
            daemon.wait(DEADLINE_S)
