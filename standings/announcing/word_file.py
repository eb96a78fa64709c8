"""Makes a Word file of a document in numbered paragraphs. It loads python-docx, so import it only where it is used."""

import io
import re
from xml.etree import ElementTree

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_COLOR_INDEX
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from tournament.models import Picture

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_GAP = re.compile(r"(\[… [^]]*])")
# For each level of the numbering: its style, its number, and its indent and overhang in twentieths of a point.
_LEVELS = (("Heading 1", "§ %1.", 0, 0), ("List Number", "%2.", 425, 425), ("List Number 2", "%3)", 850, 425))
_STYLES = {"h1": "Title", "header": "Subtitle", "h2": "Heading 1", "footer": "Signature"}
_LOCALES = {"pl": "pl-PL", "en": "en-GB"}


def word_file(markup: str, *, title: str, author: str, language: str, crest: Picture | None) -> io.BytesIO:
    """`markup` is well-formed HTML: h1, header, h2, footer, and li with b and one inner ol. "[… a gap]" is marked."""
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author = _NOT_XML.sub(" ", title), _NOT_XML.sub(" ", author)
    properties.comments, properties.language = "", _LOCALES[language]
    document.styles.element.xpath("w:docDefaults//w:lang")[0].set(qn("w:val"), _LOCALES[language])
    _lay_out_page(document)
    _set_styles(document)
    _number_styles(document)
    if crest:
        scale = min(Mm(60) / crest.width, Mm(25) / crest.height)
        document.add_picture(io.BytesIO(crest.content), width=round(crest.width * scale))
        document.paragraphs[-1].alignment = WD_ALIGN_PARAGRAPH.CENTER
    for block in ElementTree.fromstring(f"<body>{_NOT_XML.sub(' ', markup)}</body>"):
        if block.tag != "ol":
            _write(document.add_paragraph(style=_STYLES[block.tag]), block)
        for item in block.findall("li"):
            paragraph, inner = document.add_paragraph(style="List Number"), item.findall("ol/li")
            _write(paragraph, item)
            paragraph.paragraph_format.keep_with_next = bool(inner) or None
            for point in inner:
                _write(document.add_paragraph(style="List Number 2"), point)
    saved = io.BytesIO()
    document.save(saved)
    saved.seek(0)
    return saved


def _write(paragraph: Paragraph, element: ElementTree.Element) -> None:
    pieces = [(element.text or "", False)]
    for bold in element.findall("b"):
        pieces += [(bold.text or "", True), (bold.tail or "", False)]
    pieces[0] = (pieces[0][0].lstrip(), False)
    pieces[-1] = (pieces[-1][0].rstrip(), False)
    for text, is_bold in pieces:
        for part in filter(None, _GAP.split(re.sub(r"[ \t\r\n]+", " ", text))):
            run = paragraph.add_run(part, "Strong" if is_bold else None)
            if _GAP.fullmatch(part):
                run.font.highlight_color = WD_COLOR_INDEX.YELLOW


def _lay_out_page(document: Document) -> None:
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(25)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))


def _set_styles(document: Document) -> None:
    styles = document.styles
    styles["Normal"].font.name = "Calibri"
    styles["Normal"].paragraph_format.space_after = Pt(4)
    for name, size in (("Title", 22), ("Subtitle", 15), ("Heading 1", 12)):
        font = styles[name].font
        font.size, font.bold, font.italic, font.color.rgb = Pt(size), True, False, RGBColor(0, 0, 0)
        styles[name].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
        styles[name].paragraph_format.space_after = Pt(6)
    styles["Heading 1"].paragraph_format.space_before = Pt(16)
    signature = styles.add_style("Signature", styles["Normal"].type, builtin=True)
    signature.base_style = styles["Normal"]
    signature.paragraph_format.alignment, signature.paragraph_format.space_before = WD_ALIGN_PARAGRAPH.RIGHT, Pt(40)
    # The library's template rules off the title in blue, and sets a list's paragraphs with no space between them.
    for unwanted in styles.element.xpath("w:style/w:pPr/w:pBdr | w:style/w:pPr/w:contextualSpacing"):
        unwanted.getparent().remove(unwanted)


def _number_styles(document: Document) -> None:
    """Ties the styles to one outline, so Word renumbers as paragraphs come and go. The library has no call for it."""
    numbering = document.part.numbering_part.element
    # The template's own lists claim the same styles.
    for claim in numbering.xpath(".//w:pStyle"):
        claim.getparent().remove(claim)
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="decimal"/>'
        f'<w:pStyle w:val="{document.styles[style].style_id}"/><w:suff w:val="{"tab" if level else "space"}"/>'
        f'<w:lvlText w:val="{number}"/><w:pPr><w:ind w:left="{indent}" w:hanging="{overhang}"/></w:pPr></w:lvl>'
        for level, (style, number, indent, overhang) in enumerate(_LEVELS)
    )
    key = len(numbering.xpath("w:abstractNum"))
    outline = f'<w:abstractNum {nsdecls("w")} w:abstractNumId="{key}"><w:multiLevelType w:val="multilevel"/>{levels}'
    numbering.insert(key, parse_xml(f"{outline}</w:abstractNum>"))
    list_id = numbering.add_num(key).numId
    for level, (style, *_look) in enumerate(_LEVELS):
        numbered = document.styles[style].element.get_or_add_pPr().get_or_add_numPr()
        numbered.get_or_add_ilvl().val, numbered.get_or_add_numId().val = level, list_id
