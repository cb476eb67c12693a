"""Writes the PDF fixtures beside it. Needs reportlab and pillow."""
from pathlib import Path

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Table

ROWS = [
    ["Byte", "Field", "Type", "Unit", "Scale"],
    ["0", "Sync 0xA5", "uint8", "", ""],
    ["1-2", "Temperature", "int16", "°C", "0.01"],
    ["3", "Status flags", "uint8", "", "1"],
    ["4", "Checksum: sum of\nbytes 0 to 3", "uint8", "", ""],
]


def canvas(name, **options):
    return Canvas(str(Path(__file__).with_name(name)), invariant=True, **options)


def draw_table(pdf, y):
    table = Table(ROWS, colWidths=[50, 130, 60, 50, 50], style=[("VALIGN", (0, 0), (-1, -1), "TOP")])
    table.wrapOn(pdf, 400, 300)
    table.drawOn(pdf, 72, y)


pdf = canvas("datasheet.pdf")
pdf.drawString(72, 760, "TH-1 temperature sensor")
text = pdf.beginText(72, 730)
text.textOut("The counter wraps at 2")
text.setFont("Helvetica", 8)
text.setRise(4)
text.textOut("16")
pdf.drawText(text)
pdf.showPage()
pdf.bookmarkPage("frame")
pdf.addOutlineEntry("Frame format", "frame")
draw_table(pdf, 600)
pdf.showPage()
pdf.translate(500, 0)
pdf.rotate(90)
draw_table(pdf, 200)
pdf.save()

pdf = canvas("locked.pdf", encrypt="fixture")
pdf.drawString(72, 760, "Nobody can read this without the password.")
pdf.save()

pdf = canvas("scan.pdf")
pdf.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 72, 72, 400, 600)
pdf.drawString(300, 40, "1")
pdf.save()
