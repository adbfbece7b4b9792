"""Small DOCX, ODT, ODS and XLSX files, as bytes."""

import io
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook


def zipped(members):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def docx(body, **others):
    parts = {"document": f"<w:body>{body}</w:body>"} | others
    return zipped(
        {f"word/{name}.xml": f'<w:{name} xmlns:w="w">{xml}</w:{name}>' for name, xml in parts.items()}
    )


def open_document(kind, body):
    content = f"<office:document-content><office:body>{body}</office:body></office:document-content>"
    return zipped({"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content})


def ods(rows):
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
    lines = ("".join(cell.format(escape(text)) for text in row) for row in rows)
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    body += '<table:table-row table:number-rows-repeated="1048000">'
    body += '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    return open_document("spreadsheet", f'<table:table table:name="Feuille1">{body}</table:table>')


def xlsx(far_cell=None, **sheets):
    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True, "strings_to_formulas": False}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for rank, row in enumerate(rows):
                sheet.write_row(rank, 0, row)
            if far_cell:
                sheet.write(far_cell, "x")
    return buffer.getvalue()
