"""Bodies as a browser sends them."""

BOUNDARY = "almost-the-boundary-and-the-rest"


def multipart(**fields):
    """Returns a body and its headers. A value in bytes is a file."""
    body = b""
    for name, value in fields.items():
        is_file = isinstance(value, bytes)
        filename = '; filename="算子.tar"' if is_file else ""
        head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="{name}"{filename}\r\n\r\n'
        body += head.encode() + (value if is_file else value.encode()) + b"\r\n"
    body += f"--{BOUNDARY}--\r\n".encode()
    return body, {"Content-Type": f"multipart/form-data; boundary={BOUNDARY}"}
