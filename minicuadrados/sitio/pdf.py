"""Imprime cada página con un Chromium sin ventana, y las reúne en un solo PDF."""

import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from playwright.sync_api import Error, sync_playwright
from pypdf import PdfWriter

from minicuadrados.errores import ErrorDeDatos
from minicuadrados.sitio.arboles import Arbol, carpeta_con, en_cache, huella, rama
from minicuadrados.sitio.prosa import PIEZAS, TEMA

_NAVEGADORES = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
_SIN_RED = ["--disable-quic", "--disable-background-networking"]
_FORMATO = {"print_background": True, "prefer_css_page_size": True, "outline": True, "tagged": True}


@contextmanager
def abrir_navegador() -> Iterator[Any]:
    """El Chromium, Chrome o Edge que ya esté instalado."""
    en_la_ruta = ({"executable_path": ruta} for ruta in map(shutil.which, _NAVEGADORES) if ruta)
    with sync_playwright() as playwright:
        for cual in (*en_la_ruta, {"channel": "chrome"}, {"channel": "msedge"}):
            with suppress(Error):
                navegador = playwright.chromium.launch(args=_SIN_RED, **cual)  # type: ignore
                break
        else:
            raise ErrorDeDatos(
                "Para hacer los PDF hace falta Chrome, Edge o Chromium. "
                "Instala uno, o publica con --sin-pdf."
            )
        with navegador:
            yield navegador


def imprimir(navegador: Any, sitio: Arbol, titulos: dict[str, str], url: str) -> Arbol:
    """Un PDF por cada página de `titulos`, y el del curso entero, que abre con la portada."""
    guion = (TEMA / "imprimir.js").read_text("utf-8")
    comun = huella(rama(sitio, "_static/"), rama(sitio, "curso/"), guion, url)
    pagina = navegador.new_page()
    pagina.set_default_timeout(300_000)
    pagina.emulate_media(media="print")

    @en_cache
    def en_pdf(nombre: str, pie: str, *_lo_que_se_ve: Any) -> Arbol:
        pagina.goto((carpeta / f"{nombre}.html").as_uri())
        pagina.evaluate(guion, url)
        margenes = {"header_template": "<i></i>", "footer_template": pie}
        return {f"pdf/{nombre}.pdf": pagina.pdf(display_header_footer=True, **margenes, **_FORMATO)}

    pdfs: Arbol = {}
    with carpeta_con(sitio) as carpeta:
        for nombre, titulo in ({"index": ""} | titulos).items():
            cuadros = rama(sitio, f"lecciones/{nombre}/")
            pdfs |= en_pdf(nombre, PIEZAS.pie(titulo), sitio[f"{nombre}.html"], cuadros, comun)
    return _unir(pdfs.pop("pdf/index.pdf"), *pdfs.values()) | pdfs


@en_cache
def _unir(*pdfs: bytes) -> Arbol:
    libro = PdfWriter()
    for pdf in pdfs:
        libro.append(io.BytesIO(pdf))
    libro.add_metadata({"/Title": "Mínimos cuadrados"})
    libro.write(destino := io.BytesIO())
    return {"pdf/curso.pdf": destino.getvalue()}
