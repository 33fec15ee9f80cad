"""Exámenes imprimibles, con los problemas de `practicar`, y sus claves paso a paso."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import jinja2

from minicuadrados.ajuste.entradas import entero
from minicuadrados.aula.azar import AzarDeExamen
from minicuadrados.aula.mathml import como_mathml, fuente_matematica
from minicuadrados.aula.problemas import ProblemaNuevo, nombre_de_tema, temas
from minicuadrados.datos.escritura import guardar
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.vista.pizarra.convenio import convenio_de
from minicuadrados.vista.pizarra.hoja import Hoja, Titulo

MAX_VERSIONES = 200
_MAX_TEMAS = 12
TEMAS_POR_OMISION = ("recta", "parabola", "multiple")
_TITULOS = {"enunciados": "Examen de mínimos cuadrados", "claves": "Clave del examen"}
_DATOS_DEL_ALUMNO = r"Nombre: \hrulefill\ Grupo: \rule{2cm}{0.4pt}"
_PREAMBULO = r"""\documentclass{article}
\usepackage{amsmath}
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
\pagestyle{myheadings}
\begin{document}
"""


def sortear(
    versiones: int, semilla: str, cuales: Sequence[str], notacion: str = "curso"
) -> list[list[ProblemaNuevo]]:
    """Los problemas de cada versión. Un tema repetido da dos problemas distintos."""
    versiones = entero(versiones, "versiones", 1, MAX_VERSIONES)
    nombres, convenio = [nombre_de_tema(tema) for tema in cuales], convenio_de(notacion)
    if not 0 < len(nombres) <= _MAX_TEMAS:
        raise ErrorDeDatos(f"Un examen lleva de 1 a {_MAX_TEMAS} temas, y diste {len(nombres)}.")
    series = {n: temas()[n].problemas(AzarDeExamen(n, semilla), convenio) for n in nombres}
    return [[next(series[nombre]) for nombre in nombres] for _ in range(versiones)]


def escribir_examenes(
    versiones: int,
    salida: Path,
    semilla: str = "",
    sobrescribir: bool = False,
    cuales: Sequence[str] = TEMAS_POR_OMISION,
    notacion: str = "curso",
) -> list[Path]:
    """Escribe `enunciados` y `claves`, en HTML y en LaTeX; cada versión empieza una página."""
    examenes = sortear(versiones, semilla, cuales, notacion)
    textos = {}
    for nombre, titulo in _TITULOS.items():
        del_alumno = nombre == "enunciados"
        hojas = [[_hoja(problema, del_alumno) for problema in examen] for examen in examenes]
        textos[Path(salida, f"{nombre}.html")] = _html(titulo, hojas, del_alumno)
        textos[Path(salida, f"{nombre}.tex")] = _latex(titulo, hojas, del_alumno)
    guardar(textos, sobrescribir)
    return list(textos)


def _hoja(problema: ProblemaNuevo, del_alumno: bool) -> Hoja:
    enunciado = [*problema.planteo, *problema.incisos]
    rotulo = [] if isinstance(problema.desarrollo[0], Titulo) else [Titulo("Solución")]
    return Hoja(enunciado if del_alumno else [*enunciado, *rotulo, *problema.desarrollo])


def _latex(titulo: str, examenes: list[list[Hoja]], con_nombre: bool) -> str:
    partes = [_PREAMBULO]
    for n, hojas in enumerate(examenes, 1):
        cabecera = f"{titulo}, versión {n}"
        partes.append(rf"\setcounter{{page}}{{1}}\markright{{{cabecera}}}")
        partes += [rf"\section*{{{cabecera}}}", _DATOS_DEL_ALUMNO * con_nombre]
        partes += [f"\\section*{{Problema {i}}}\n{h.latex()}" for i, h in enumerate(hojas, 1)]
        partes.append(r"\clearpage")
    return "\n".join([*partes, "\\end{document}\n"])


def _html(titulo: str, examenes: list[list[Hoja]], con_nombre: bool) -> str:
    texto = files(__package__).joinpath("examen.html").read_text(encoding="utf-8")
    compuestos = [[hoja.html(como_mathml) for hoja in hojas] for hojas in examenes]
    return jinja2.Template(texto, autoescape=True).render(
        titulo=titulo, examenes=compuestos, con_nombre=con_nombre, fuente=fuente_matematica()
    )
