"""No test can run Safari 16.0, so this one reads the sources for what came after it."""

import re

from tests.support.site import ROOT

TOO_NEW = {
    ".css": r"""
        \b(light-dark|color-mix|linear|round|mod|rem|pow|sqrt|abs|anchor|image-set)\(
        | (?<!gradient)\(from\s | \d(r?lh|cap|rex|rch)\b | \bcontent:[^;}]*\s/\s | &
        | @(property|scope|starting-style|view-transition) | @(media|container)[^{]*[<>]
        | @container[^{]*style\( | :(dir|state)\( | :(user-(in)?valid|popover-open|open)\b
        | \b(text-wrap|field-sizing|content-visibility|scrollbar-gutter|transition-behavior)
        | (?<!-)\b(?P<prefixed>backdrop-filter|user-select|hyphens):(?![^}]*-webkit-(?P=prefixed))
    """,
    ".js": r"""
        \(\?<[=!] | \bstatic\s*\{ | \bwith\s*\{\s*type | \bimport\.meta\.resolve
        | \b(URL\.(canParse|parse)|AbortSignal\.any|(Object|Map)\.groupBy|Array\.fromAsync)\b
        | \b(Promise\.(withResolvers|try)|Iterator\.from|RegExp\.escape|Response\.json)\b
        | \.(union|intersection|difference|isSubsetOf|(is|to)WellFormed|checkVisibility)\(
        | \.(keys|values|entries)\(\)\.(map|filter|find|some|every|reduce|forEach|toArray)\(
        | \b(requestIdleCallback|startViewTransition|(show|hide|toggle)Popover|scrollend)\b
        | \b(adoptedStyleSheets|userActivation|OffscreenCanvas|CompressionStream)\b
    """,
    ".html": r"""<search\b | \s(popover|popovertarget|commandfor|closedby)\b | type="importmap" """,
}


def test_nothing_needs_a_browser_newer_than_safari_16():
    sources = [*ROOT.glob("[!.]*/static/**/*.*"), *ROOT.glob("templates/**/*.*")]
    assert {source.suffix for source in sources} >= TOO_NEW.keys()
    assert [
        (source.name, found[0])
        for source in sources
        if source.suffix in TOO_NEW
        for found in re.finditer(TOO_NEW[source.suffix], source.read_text(), re.VERBOSE)
    ] == []
