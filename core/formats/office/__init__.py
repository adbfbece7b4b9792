"""Word, Excel and LibreOffice files, which are XML in a zip archive."""
