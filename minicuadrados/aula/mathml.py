"""Las fórmulas de un examen, en MathML, que el navegador compone sin red."""

import base64
import re
from functools import cache
from itertools import count
from pathlib import Path

from latex2mathml.converter import convert

# Un número lleva su signo donde no puede ser una resta. No lo son `x^2`, `\tfrac12` ni `4pt`.
_CON_SIGNO = r"(?:(?<=[=({])|(?<=[=({] )|(?<=\\approx )|(?<=,\\ ))- ?|(?:^|(?<=& )|(?<=\n))-"
_NUMERO = re.compile(
    rf"(?:({_CON_SIGNO})|(?<![\w.^]))(\d++(?:\.\d++)?+)(?! ?(?:pt|cm|mm|em|ex|mu))"
)
_HUECO = re.compile(r"(\d+)\.987654321")


def como_mathml(latex: str, aparte: bool) -> str:
    """Las versiones repiten cada fórmula con otros números: se convierte una vez, con huecos."""
    numeros = ["−" * bool(signo) + cifras for signo, cifras in _NUMERO.findall(latex)]
    lugares = count()
    molde = _NUMERO.sub(lambda _: f"{next(lugares)}.987654321", latex)
    return _convertir(molde, aparte).format(*numeros)


@cache
def _convertir(latex: str, aparte: bool) -> str:
    # latex2mathml no conoce `aligned` ni el espacio entre filas.
    latex = latex.replace("{aligned}", "{align*}").replace("[4pt]", "").replace(r"\ln ", r"\ln\, ")
    latex = re.sub(r"\\left(?=\()|\\right(?=\))", "", latex)
    compuesta = convert(latex, display="block" if aparte else "inline")
    compuesta = compuesta.replace("<mover>", '<mover accent="true">')
    return _HUECO.sub(r"{\1}", compuesta.replace("{", "{{").replace("}", "}}"))


def fuente_matematica() -> str:
    """Raíces y corchetes solo se estiran con una fuente matemática, y no todo equipo tiene una."""
    import matplotlib

    ruta = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSerif.ttf")
    return base64.b64encode(ruta.read_bytes()).decode("ascii")
