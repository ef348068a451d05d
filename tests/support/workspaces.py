"""A workspace, through the API, as an editor would use it."""

import json
import shlex
from urllib.parse import quote


class Workspace:
    def __init__(self, user, **fields):
        self.user = user
        self.id = user.post("workspaces", fields or {"name": "scratch"}).expect(201)["id"]
        self.path = f"workspaces/{self.id}"

    def describe(self):
        return self.user.get(self.path).expect(200)

    def kinds(self):
        """Maps the project's paths to their kinds."""
        entries = self.describe()["entries"]
        return {e["path"]: e["kind"] for e in entries if not e["path"].startswith(".npupool/")}

    def get(self, path):
        return self.user.get(f"{self.path}/file?path={quote(path)}")

    def read(self, path):
        answer = self.get(path)
        assert answer.status == 200, answer.body
        return answer.text

    def send(self, method, path, content=None, headers=None):
        """Without headers, it names the file's present version."""
        if headers is None:
            version = self.get(path).headers["ETag"]
            headers = {"If-Match": version} if version else {"If-None-Match": "*"}
        body = content.encode() if isinstance(content, str) else content
        return self.user.request(method, f"{self.path}/file?path={quote(path)}", body, headers)

    def write(self, path, content):
        answer = self.send("PUT", path, content)
        assert answer.status in (200, 201), answer.body

    def start(self, **query):
        return self.user.post(f"{self.path}/jobs", **query).expect(201)

    def run(self, **query):
        return self.user.wait(self.start(**query))

    def shell(self, script, **query):
        """Returns the output of a script that succeeds."""
        job = self.run(kind="exec", command=f"bash -ec {shlex.quote(script)}", **query)
        log = self.user.log(job)
        assert (job["verdict"], job["exit_code"], job["notes"]) == ("completed", 0, []), log
        return log


def send_changes(lease, files):
    """Acts as a worker. `files` maps paths to bytes, or to None for those that are removed."""
    changes = [
        {"path": path, "kind": "removed" if data is None else "file", "bytes": len(data or "")}
        for path, data in files.items()
    ]
    body = json.dumps(changes).encode() + b"\n" + b"".join(filter(None, files.values()))
    return lease.client.request("PUT", f"{lease.path}/changes", body)


def finish_with_changes(lease, files):
    send_changes(lease, files).expect(204)
    lease.finish("completed", changes=True)
