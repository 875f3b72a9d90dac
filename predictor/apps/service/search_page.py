"""The search-box page, and the document that tells a browser where its suggestions are."""

from importlib.resources import files
from xml.sax.saxutils import quoteattr

from fastapi import FastAPI, Request, Response

_FILES = {
    "/": ("index.html", "text/html"),
    "/search.css": ("search.css", "text/css"),
    "/search.js": ("search.js", "text/javascript"),
}
_POLICY = {"content-security-policy": "default-src 'self'; img-src data:; base-uri 'none'"}
_DESCRIPTION = """\
<?xml version="1.0" encoding="UTF-8"?>
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
  <ShortName>predictor</ShortName>
  <Description>Search with completion and spelling correction</Description>
  <InputEncoding>UTF-8</InputEncoding>
  <Url type="text/html" template={page}/>
  <Url type="application/x-suggestions+json" template={suggestions}/>
</OpenSearchDescription>
"""


def add_page(api: FastAPI) -> None:
    for path, (name, media_type) in _FILES.items():
        _add_file(api, path, name, media_type)

    @api.get("/opensearch.xml", include_in_schema=False)
    async def description(request: Request) -> Response:
        page, suggestions = (
            quoteattr(f"{request.base_url}{path}?q={{searchTerms}}")
            for path in ("", "v1/opensearch")
        )
        document = _DESCRIPTION.format(page=page, suggestions=suggestions)
        return Response(document, media_type="application/opensearchdescription+xml")


def _add_file(api: FastAPI, path: str, name: str, media_type: str) -> None:
    content = (files(__package__) / name).read_bytes()

    @api.get(path, include_in_schema=False)
    async def file() -> Response:
        return Response(content, headers=_POLICY, media_type=media_type)
