"""The search-box page, and the document that tells a browser where its suggestions are."""

from importlib.resources import files
from urllib.parse import quote
from xml.sax.saxutils import quoteattr

from fastapi import FastAPI, Request, Response

from predictor.apps.service.error_replies import Catalogue

_POLICY = {"content-security-policy": "default-src 'self'; img-src data:; base-uri 'none'"}
_DESCRIPTION = """\
<?xml version="1.0" encoding="UTF-8"?>
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
  <ShortName>{name}</ShortName>
  <Description>Search with completion and spelling correction</Description>
  <InputEncoding>UTF-8</InputEncoding>
  <Url type="text/html" template={page}/>
  <Url type="application/x-suggestions+json" template={suggestions}/>
</OpenSearchDescription>
"""


def add_page(api: FastAPI) -> None:
    html, css, script = (
        (files(__package__) / name).read_text("utf-8")
        for name in ("index.html", "search.css", "search.js")
    )

    @api.get("/", include_in_schema=False)
    async def page(catalogue: Catalogue) -> Response:
        query = f"?catalogue={quote(catalogue)}" if catalogue else ""
        filled = html.format(catalogue=catalogue, name=_short_name(catalogue), query=query)
        return Response(filled, headers=_POLICY, media_type="text/html")

    @api.get("/search.css", include_in_schema=False)
    async def style() -> Response:
        return Response(css, media_type="text/css")

    @api.get("/search.js", include_in_schema=False)
    async def code() -> Response:
        return Response(script, media_type="text/javascript")

    @api.get("/opensearch.xml", include_in_schema=False)
    async def description(request: Request, catalogue: Catalogue) -> Response:
        query = f"catalogue={quote(catalogue)}&" if catalogue else ""
        page, suggestions = (
            quoteattr(f"{request.base_url}{path}?{query}q={{searchTerms}}")
            for path in ("", "v1/opensearch")
        )
        filled = _DESCRIPTION.format(
            name=_short_name(catalogue), page=page, suggestions=suggestions
        )
        return Response(filled, media_type="application/opensearchdescription+xml")


def _short_name(catalogue: str) -> str:
    """What a browser calls the search engine, in the 16 characters that OpenSearch allows."""
    return catalogue[:16] or "predictor"
