"""Las partes de un informe, escritas como página web, documento de Word o proyecto de LaTeX."""

import base64
import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib.resources import files
from itertools import count
from string import Template
from typing import Any

from minicuadrados.formato.bloques import escribir
from minicuadrados.vista.informe.documento import Parte

_FILAS_POR_HOJA = 40  # Un `tabular` no se parte entre dos páginas.
_ILEGIBLES = re.compile(r"[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LATEX = {
    "titulo": r"{\LARGE\bfseries\raggedright %s\par}",
    "seccion": r"\section*{%s}",
    "ecuacion": r"\begin{center}%s\end{center}",
    "nota": r"{\small %s\par}",
    "punto": r"\begin{itemize}\item %s\end{itemize}",
}


def _plantilla(nombre: str, **huecos: str) -> str:
    return Template(files(__package__).joinpath(nombre).read_text("utf-8")).substitute(huecos)


def fragmento(partes: Iterable[Parte], coma: bool) -> str:
    """El HTML de las partes, sin la página que las envuelve."""
    trozos = []
    for clase, texto, cuerpo in partes:
        texto = escribir(texto, "html", coma)
        if clase == "tabla":
            clases = "cuadro largo" if len(cuerpo.filas) > 15 else "cuadro"
            tabla = escribir(cuerpo, "html", coma)
            trozos.append(
                f'<figure class="{clases}"><figcaption>{texto}</figcaption>{tabla}</figure>'
            )
        elif clase == "figura":
            png = base64.b64encode(cuerpo.png).decode("ascii")
            imagen = f'<img src="data:image/png;base64,{png}" width="520" alt="{texto}">'
            trozos.append(f"<figure>{imagen}<figcaption>{texto}</figcaption></figure>")
        else:
            marca = {"titulo": "h1", "seccion": "h2"}.get(clase, "p")
            trozos.append(f'<{marca} class="{clase}">{texto}</{marca}>')
    return "\n".join(trozos)


def _pagina(partes: Sequence[Parte], coma: bool) -> bytes:
    """Un solo archivo, que se lee sin red."""
    titulo, estilo = escribir(partes[0].texto, "html"), _plantilla("informe.css")
    pagina = _plantilla("pagina.html", titulo=titulo, estilo=estilo, cuerpo=fragmento(partes, coma))
    return pagina.encode("utf-8", "replace")


def _word(partes: Sequence[Parte], coma: bool) -> bytes:
    from minicuadrados.vista.informe.word import a_word  # python-docx tarda en cargar.

    def llano(cosa: Any) -> str:
        return _ILEGIBLES.sub(" ", escribir(cosa, formula=lambda f: f.escribir("unicode", coma)))

    return a_word(partes, llano)


def _latex(partes: Sequence[Parte], coma: bool) -> bytes:
    """Un .zip para Overleaf o pdflatex, con cada tabla y cada figura en su propio archivo."""

    def tex(cosa: Any) -> str:
        return _ILEGIBLES.sub(" ", escribir(cosa, "latex", coma))

    trozos, figuras = [], count(1)
    tablas: list[str] = []
    with zipfile.ZipFile(paquete := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as proyecto:
        for clase, texto, cuerpo in partes:
            if clase == "figura":
                nombre = f"figura{next(figuras)}"
                cuerpo.figura.savefig(pdf := io.BytesIO(), format="pdf", dpi="figure")
                proyecto.writestr(f"{nombre}.pdf", pdf.getvalue())
                proyecto.writestr(f"{nombre}.png", cuerpo.png)
                trozos.append(rf"\figura{{{nombre}.pdf}}{{{tex(texto)}}}")
            elif clase == "tabla":
                for i in range(0, len(cuerpo.filas), _FILAS_POR_HOJA):
                    tablas.append(tex(replace(cuerpo, filas=cuerpo.filas[i : i + _FILAS_POR_HOJA])))
                    proyecto.writestr(nombre := f"tabla{len(tablas)}.tex", tablas[-1] + "%\n")
                    trozos.append(rf"\tabla{{{nombre}}}{{{tex(texto)}}}")
            else:
                trozos.append(_LATEX.get(clase, "%s") % tex(texto))
        ajenos = {c for c in "".join(trozos + tablas) if c > "ſ" and c not in "—–…“”‘’€"}
        signos = "".join(rf"\DeclareUnicodeCharacter{{{ord(c):04X}}}{{?}}" for c in sorted(ajenos))
        principal = _plantilla("informe.tex", signos=signos, cuerpo="\n\n".join(trozos))
        proyecto.writestr("informe.tex", principal)
    return paquete.getvalue()


SALIDAS = {".html": _pagina, ".htm": _pagina, ".docx": _word, ".zip": _latex}
