"""As much of the Hugging Face Hub as its real clients need to push and load, in memory and on loopback."""

import base64
import hashlib
import json
import re
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

import yaml

WRITE_TOKEN = "hf_" + "w" * 34
READ_TOKEN = "hf_" + "r" * 34
USER = "user"


@dataclass
class Repo:
    private: bool
    files: dict = field(default_factory=dict)

    @property
    def sha(self):
        return hashlib.sha1(
            repr(sorted((path, digest(data)) for path, data in self.files.items())).encode()
        ).hexdigest()

    @property
    def metadata(self):
        card = self.files.get("README.md", b"").decode()
        return yaml.safe_load(card.split("---\n")[1]) if card.startswith("---\n") else {}


def digest(data):
    return hashlib.sha256(data).hexdigest()


class Refusal(Exception):
    pass


class LoopbackHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos = {}
        """By (type, name)."""
        self.blobs = {}
        self.failing = {"user/fails-once"}
        """Repositories whose next commit is refused."""


class Handler(BaseHTTPRequestHandler):
    API = r"/api/(model|dataset|space)s/([^/]+/[^/]+)"
    FILES = r"/(?:(dataset|space)s/)?([^/]+/[^/]+)"
    ROUTES = {
        "/api/repos/create": "create",
        "/api/validate-yaml": "validate",
        "/blobs/(.+)": "store_blob",
        API + "(?:/revision/[^/]+)?": "info",
        API + "/auth-check/write": "check_write",
        API + "/settings": "settings",
        API + "/preupload/[^/]+": "preupload",
        API + "/commit/[^/]+": "commit",
        API + "/tree/[^/]+/?(.*)": "tree",
        API + "/paths-info/[^/]+": "paths_info",
        FILES + r"\.git/info/lfs/objects/batch": "lfs_batch",
        FILES + "/resolve/[^/]+/(.+)": "resolve",
    }

    def route(self):
        url = urlsplit(self.path)
        self.query = parse_qs(url.query)
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        try:
            for pattern, method in self.ROUTES.items():
                if match := re.fullmatch(pattern, unquote(url.path)):
                    return getattr(self, method)(*match.groups())
            raise Refusal(404, "No such route", "")
        except Refusal as refusal:
            status, message, code = refusal.args
            self.reply({"error": message}, status, {"X-Error-Code": code, "X-Error-Message": message})

    do_GET = do_HEAD = do_POST = do_PUT = route

    def log_message(self, *_):
        pass

    def reply(self, content, status=200, headers=None):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), "Content-Type": "application/json", **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def repo(self, kind, name):
        repo = self.server.repos.get((kind or "model", name))
        if repo is None or (repo.private and self.token not in (READ_TOKEN, WRITE_TOKEN)):
            raise Refusal(404, "Repository not found", "RepoNotFound")
        return repo

    def require_write(self, name):
        if self.token != WRITE_TOKEN or not name.startswith(f"{USER}/"):
            raise Refusal(403, "You do not have the rights to write here", "")

    def create(self):
        request = json.loads(self.body)
        kind, name = request.get("type", "model"), f"{request['organization'] or USER}/{request['name']}"
        self.require_write(name)
        status = 409 if (kind, name) in self.server.repos else 200
        self.server.repos.setdefault((kind, name), Repo(private=request.get("visibility") == "private"))
        self.reply({"url": f"{self.server.url}/{'' if kind == 'model' else kind + 's/'}{name}"}, status)

    def validate(self):
        yaml.safe_load(json.loads(self.body)["content"].split("---\n")[1])
        self.reply({})

    def check_write(self, kind, name):
        self.require_write(name)
        self.reply({})

    def settings(self, kind, name):
        self.require_write(name)
        self.repo(kind, name).private = json.loads(self.body)["visibility"] == "private"
        self.reply({})

    def info(self, kind, name):
        repo = self.repo(kind, name)
        siblings = [{"rfilename": path} for path in repo.files]
        self.reply(
            {"id": name, "sha": repo.sha, "private": repo.private, "siblings": siblings, "cardData": repo.metadata}
        )

    def preupload(self, kind, name):
        paths = [file["path"] for file in json.loads(self.body)["files"]]
        modes = {path: "lfs" if path.endswith((".safetensors", ".parquet")) else "regular" for path in paths}
        self.reply({"files": [{"path": path, "uploadMode": modes[path], "shouldIgnore": False} for path in paths]})

    def lfs_batch(self, kind, name):
        self.require_write(name)
        objects = [
            blob | {"actions": {"upload": {"href": f"{self.server.url}/blobs/{blob['oid']}"}}}
            for blob in json.loads(self.body)["objects"]
        ]
        self.reply({"transfer": "basic", "objects": objects})

    def store_blob(self, oid):
        self.server.blobs[digest(self.body)] = self.body
        self.reply({})

    def commit(self, kind, name):
        self.require_write(name)
        if name in self.server.failing:
            self.server.failing.remove(name)
            raise Refusal(400, "Storage is full", "")
        repo = self.repo(kind, name)
        for line in map(json.loads, self.body.splitlines()):
            key, value = line["key"], line["value"]
            if key == "file":
                repo.files[value["path"]] = base64.b64decode(value["content"])
            elif key == "lfsFile":
                repo.files[value["path"]] = self.server.blobs[value["oid"]]
            elif key == "deletedFile":
                del repo.files[value["path"]]
        prefix = "" if kind == "model" else f"{kind}s/"
        self.reply({"commitUrl": f"{self.server.url}/{prefix}{name}/commit/{repo.sha}", "commitOid": repo.sha})

    def entries(self, kind, name):
        files = self.repo(kind, name).files
        folders = {path.rpartition("/")[0] for path in files} - {""}
        return [{"type": "directory", "path": path, "oid": "0"} for path in sorted(folders)] + [
            {"type": "file", "path": path, "size": len(data), "oid": digest(data)} for path, data in files.items()
        ]

    def tree(self, kind, name, folder):
        recursive = self.query.get("recursive", ["false"])[0].lower() == "true"
        pattern = (re.escape(f"{folder}/") if folder else "") + (".+" if recursive else "[^/]+")
        entries = [entry for entry in self.entries(kind, name) if re.fullmatch(pattern, entry["path"])]
        if folder and not entries:
            raise Refusal(404, "Entry not found", "EntryNotFound")
        self.reply(entries)

    def paths_info(self, kind, name):
        paths = parse_qs(self.body.decode())["paths"]
        self.reply([entry for entry in self.entries(kind, name) if entry["path"] in paths])

    def resolve(self, kind, name, path):
        repo = self.repo(kind, name)
        if path not in repo.files:
            raise Refusal(404, "Entry not found", "EntryNotFound")
        data = repo.files[path]
        headers = {"ETag": f'"{digest(data)}"', "X-Repo-Commit": repo.sha}
        if span := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            return self.reply(data[int(span[1]) : int(span[2] or len(data)) + 1], 206, headers)
        self.reply(data, 200, headers)
