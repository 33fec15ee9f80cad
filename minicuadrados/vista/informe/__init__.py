"""El informe de un ajuste, listo para entregar.

`redaccion` reúne las `tablas`, las `figuras` y los `avisos` en las partes de `documento`, y
`salidas` las escribe como página web, documento de Word o proyecto de LaTeX.
"""

import datetime
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from minicuadrados.ajuste.medida import Medida
from minicuadrados.ajuste.resultado import Ajuste
from minicuadrados.datos.escritura import guardar
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.vista.informe.avisos import fila_en_el_archivo
from minicuadrados.vista.informe.documento import Portada, Resultado, Serie
from minicuadrados.vista.informe.figuras import dibujar
from minicuadrados.vista.informe.redaccion import informe_entero
from minicuadrados.vista.informe.salidas import SALIDAS
from minicuadrados.vista.series import Ajustes, bautizar, con_nombres, predictores


def informe(
    ajuste: Ajustes,
    ruta: str | PathLike[str],
    *,
    titulo: str = "",
    autor: str = "",
    fecha: str | datetime.date | None = None,
    comentarios: str = "",
    resultados: Mapping[str, Medida] | None = None,
    coma_decimal: bool = False,
    sobrescribir: bool = False,
) -> Path:
    """Guarda el informe de un ajuste, o de varios en un diccionario {nombre: ajuste}, y da su ruta.

    La extensión elige el formato: .html (con un botón para imprimirlo en PDF), .docx (Word) o .zip
    (LaTeX). `resultados` son medidas de `propagar` o `despejar`, con su nombre: {"g": g}.
    Nunca reemplaza un archivo que ya exista, salvo con `sobrescribir=True`.
    """
    if not isinstance(ruta, str | PathLike):
        raise ErrorDeDatos('A informe le falta la ruta. Escribe informe(ajuste, "informe.html").')
    pares, archivo = con_nombres(ajuste), _destino(Path(ruta).expanduser())
    series = [_serie(nombre, a) for nombre, (_, a) in zip(bautizar(pares), pares, strict=True)]
    portada = Portada(*map(str, (titulo, autor, escribir_fecha(fecha), comentarios)))
    partes = informe_entero(portada, series, dibujar(series, coma_decimal), _resultados(resultados))
    datos = SALIDAS[archivo.suffix.lower()](list(partes), coma_decimal)
    guardar({archivo: datos}, sobrescribir, "Elige otro nombre o pasa sobrescribir=True.")
    return archivo


def escribir_fecha(fecha: Any = None) -> str:
    """día/mes/año; la de hoy, si no se da ninguna."""
    fecha = datetime.date.today() if fecha is None else fecha
    return f"{fecha:%d/%m/%Y}" if isinstance(fecha, datetime.date) else str(fecha)


def _destino(ruta: Path) -> Path:
    """Sin extensión es una página; el «.1» de «Práctica 2.1» no es una extensión."""
    extension = ruta.suffix.lower() if ruta.suffix[1:].isalpha() else ""
    if ruta.is_dir() or extension not in ("", *SALIDAS):
        raise ErrorDeDatos(
            f"«{ruta}» no sirve para un informe. Termina el nombre en .html (trae un botón para "
            "guardarlo en PDF), en .docx para Word o en .zip para LaTeX."
        )
    return ruta if extension else ruta.with_name(f"{ruta.name}.html")


def _resultados(medidas: Any) -> list[Resultado]:
    medidas = {} if medidas is None else medidas
    if not isinstance(medidas, Mapping) or not all(isinstance(m, Medida) for m in medidas.values()):
        raise ErrorDeDatos(
            'resultados es un diccionario de medidas, como {"g": ajuste.propagar(...)} o '
            '{"muestra": ajuste.despejar(0.41)}.'
        )
    return [Resultado(str(nombre), medida) for nombre, medida in medidas.items()]


def _serie(nombre: str, a: Ajuste) -> Serie:
    barras = {"σ de x": a.sigma_x, "σ de y": a.sigma, "Peso": a.pesos}
    columnas = [*predictores(a).items(), (a.nombre_y, a.y), *barras.items()]
    medidas = [(rotulo, v) for rotulo, v in columnas if v is not None]
    dentro = np.full(len(a.y), True)
    return Serie(nombre, a, lambda i: fila_en_el_archivo(a, i) or i + 1, medidas, dentro)
