"""Sphinx pone a las páginas el menú, el buscador y el tema; KaTeX compone sus fórmulas."""

import html
import io
import json
import re
from collections.abc import Callable
from typing import Any

from bs4 import Tag
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from minicuadrados.sitio.arboles import Arbol, carpeta_con, leer_carpeta
from minicuadrados.sitio.curso import ancla
from minicuadrados.sitio.prosa import DE_H1_A_H6, TEMA
from minicuadrados.sitio.terceros import en_node

_AJUSTES = {
    "project": "Mínimos cuadrados",
    "language": "es",
    "smartquotes": False,
    "html_theme": TEMA.name,
    "html_theme_path": [str(TEMA.parent)],
    "html_static_path": [str(TEMA.parents[1] / "vista" / "deslizadores" / "visor.css")],
    "html_permalinks": False,
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_search_summary": False,  # descargaría entera cada página encontrada
}
_SOBRANTES = ("objects.inv", "basic.css", "pygments.css", "file.png", "plus.png", "minus.png")
_FORMULA = re.compile(r'<span class="tex( aparte)?">([^<]*)</span>')  # el hueco que deja `a_html`
_CON_SIGNO = re.compile(r'(<span class="tex">[^<%]*)</span>([.,;:])')


def con_sphinx(menu: dict[str, dict[str, Tag]], contexto: dict[str, Any]) -> Arbol:
    """`menu` lleva de cada rótulo al cuerpo de cada una de sus páginas."""
    cuerpos = {nombre: cuerpo for grupo in menu.values() for nombre, cuerpo in grupo.items()}
    indice = f"{_AJUSTES['project']}\n{'=' * 40}\n"
    for rotulo, grupo in menu.items():
        entradas = "".join(f"   {nombre}\n" for nombre in grupo)
        indice += f"\n.. toctree::\n   :hidden:\n   :caption: {rotulo}\n\n{entradas}"

    def llenar(sphinx: Sphinx, documento: nodes.document) -> None:
        if sphinx.env.docname in cuerpos:
            _en_secciones(cuerpos[sphinx.env.docname], documento)

    # Sphinx lee un archivo vacío por página, y se llena antes de que busque sus títulos.
    fuentes = {f"{nombre}.rst": b"" for nombre in cuerpos} | {"index.rst": indice.encode()}
    with carpeta_con(fuentes) as carpeta, docutils_namespace():
        web, ajustes = carpeta / "web", _AJUSTES | {"html_context": contexto}
        sphinx = Sphinx(carpeta, None, web, carpeta / "tmp", "html", ajustes, None, io.StringIO())
        sphinx.connect("doctree-read", llenar, priority=0)
        sphinx.build()
        return {n: c for n, c in leer_carpeta(web).items() if not n.endswith(_SOBRANTES)}


def _en_secciones(cuerpo: Tag, documento: nodes.document) -> None:
    """Abre una sección en cada encabezado. Lo demás pasa tal cual."""
    abiertas: list[tuple[int, nodes.Element]] = [(0, documento)]
    bloque: Any
    for bloque in cuerpo.children:
        if bloque.name in DE_H1_A_H6:
            nivel = max(int(bloque.name[1]), 2) if documento.children else 1  # un solo título
            abiertas = [abierta for abierta in abiertas if abierta[0] < nivel]
            abiertas[-1][1].append(seccion := _seccion(bloque, documento))
            abiertas.append((nivel, seccion))
            continue
        nivel, seccion = abiertas[-1]
        crudo = str(bloque) if bloque.name else bloque.output_ready()
        seccion += nodes.raw("", crudo, format="html")
        if nivel > 2 and bloque.name == "form":  # Una tarjeta, que acaba en su último formulario.
            seccion["classes"] = ["con-ejercicio"]
            sigue = bloque.find_next_sibling([*DE_H1_A_H6, "form"])
            if not sigue or sigue.name != "form":
                abiertas.pop()


def _seccion(encabezado: Any, documento: nodes.document) -> nodes.section:
    """Del encabezado quedan el texto y las fórmulas, que el menú repite."""
    titulo = nodes.title()
    for texto in encabezado.strings:
        es_formula = "tex" in texto.parent.get("class", ())
        titulo += nodes.inline("", texto, classes=["tex"]) if es_formula else nodes.Text(texto)
    nombre = ancla(encabezado.text)
    seccion = nodes.section("", titulo, ids=[nombre] if nombre not in ("", *documento.ids) else [])
    documento.set_id(seccion)
    return seccion


def con_katex(sitio: Arbol, avisar: Callable[[str], None]) -> Arbol:
    """Las páginas con sus fórmulas compuestas, para que el teléfono no tenga que hacerlo."""
    paginas = [n for n in sitio if n.endswith(".html") and not n.startswith("curso/")]
    # El signo que sigue a una fórmula va con ella, para que no quede solo en otro renglón.
    textos = {n: _CON_SIGNO.sub(r"\1\\text{\2}</span>", sitio[n].decode()) for n in paginas}
    donde = {hueco: n for n, texto in textos.items() for hueco in _FORMULA.findall(texto)}
    pedidas = json.dumps([(html.unescape(tex), bool(aparte)) for aparte, tex in donde])
    archivos = {
        "formulas.json": pedidas.encode(),
        "formulas.mjs": sitio["_static/formulas.js"],
        "katex.cjs": sitio["_static/katex/katex.min.js"],
    }
    respuesta = json.loads(en_node("componer.mjs", archivos)["formulas.json"])
    hechas = dict(zip(donde, respuesta, strict=True))
    for hueco, hecha in hechas.items():
        if "error" in hecha:
            avisar(f"{donde[hueco]}: una fórmula se verá sin componer ({hecha['error'][:160]}).")
    return {
        nombre: _FORMULA.sub(lambda hueco: hechas[hueco.groups("")]["html"], texto).encode()
        for nombre, texto in textos.items()
    }
