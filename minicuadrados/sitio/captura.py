"""Lo que corre en el núcleo de una lección mientras se construye el sitio."""

import inspect
import io
import itertools
import json
import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from minicuadrados.datos.escritura import guardar

DESLIZADOR = "application/vnd.minicuadrados.deslizador+json"
MAX_POSICIONES = 600  # por deslizador
_MAX_LETRAS = 100_000  # por lista o arreglo de la lección


def entresacar(tamanos: Sequence[int], iniciales: Sequence[int]) -> list[range]:
    """Las posiciones de cada control que caben en el sitio: equidistantes y con la inicial.

    >>> entresacar([200, 6], [101, 0])
    [range(1, 200, 2), range(0, 6)]
    """
    posiciones = [range(tamano) for tamano in tamanos]
    while math.prod(map(len, posiciones)) > MAX_POSICIONES:
        i = max(range(len(tamanos)), key=lambda j: len(posiciones[j]))
        paso = posiciones[i].step + 1
        posiciones[i] = range(iniciales[i] % paso, tamanos[i], paso)
    return posiciones


class Captura:
    """Deja en `carpeta` los cuadros de cada deslizador que se muestre y los nombres definidos."""

    def __init__(self, consola: Any, carpeta: str) -> None:
        self.consola, self.carpeta = consola, Path(carpeta).resolve()
        self.numeros = itertools.count(1)
        self.nombres: dict[str, str] = {}
        consola.display_formatter.mimebundle_formatter.for_type(
            "minicuadrados.vista.deslizadores.deslizador.Deslizador", self.fotografiar
        )

    def fotografiar(self, deslizador: Any) -> dict[str, Any]:
        """Cada cuadro, ancho y angosto, con las mismas funciones que lo dibujan en Jupyter."""
        numero, mandos = next(self.numeros), deslizador.mandos
        posiciones = entresacar([len(m.valores) for m in mandos], [m.posicion for m in mandos])
        cuadros = list(itertools.product(*posiciones))
        inicial = cuadros.index(tuple(m.posicion for m in mandos))
        ficha = {
            "numero": numero,
            "inicial": inicial,
            "gruesa": any(p.step > 1 for p in posiciones),
        }
        carpeta, textos = self.carpeta / str(numero), {}
        for forma, (i, cuadro) in itertools.product(("ancho", "angosto"), enumerate(cuadros)):
            fotograma = deslizador.fotograma(*cuadro, angosto=forma == "angosto")
            guardar({carpeta / f"{forma}{i}.webp": _en_webp(fotograma.imagen)})
            ficha[forma], textos[i] = fotograma.imagen.size, fotograma.html
        guardar({carpeta / "textos.json": json.dumps([*textos.values()], ensure_ascii=False)})
        controles = [
            (m.nombre, [m.etiquetas[i] for i in p], p.index(m.posicion))
            for m, p in zip(mandos, posiciones, strict=True)
        ]
        return {DESLIZADOR: ficha | {"mandos": controles, "texto": textos[inicial]}}

    def anotar(self) -> None:
        """Guarda, como código, los datos y las funciones con que cuenta el ejercicio que sigue."""
        for nombre, valor in list(self.consola.user_ns.items()):
            if nombre not in self.consola.user_ns_hidden and not nombre.startswith("_"):
                with suppress(TypeError, OSError):  # no todo puede viajar al navegador
                    self.nombres.setdefault(nombre, _definicion(nombre, valor))
        guardar({self.carpeta / "nombres.json": json.dumps(self.nombres)}, sobrescribir=True)


def _en_webp(imagen: Image.Image) -> bytes:
    """Una gráfica, con pocos colores y sin pérdida, pesa la mitad que con pérdida."""
    imagen = imagen.quantize(96, Image.Quantize.FASTOCTREE)
    imagen.putpalette([255 if v > 250 else v for v in imagen.getpalette() or ()])  # blanco puro
    imagen.save(archivo := io.BytesIO(), "webp", lossless=True, method=1, quality=10)
    return archivo.getvalue()


def _definicion(nombre: str, valor: Any) -> str:
    if inspect.ismodule(valor):
        return f"import {valor.__name__} as {nombre}"
    if inspect.isfunction(valor) and valor.__module__ == "__main__":
        if (fuente := inspect.getsource(valor)).startswith((f"def {nombre}(", f"{nombre} =")):
            return fuente
    elif callable(valor) and hasattr(valor, "__name__") and hasattr(valor, "__module__"):
        return f"from {valor.__module__} import {valor.__name__} as {nombre}"
    return f"{nombre} = {_expresion(valor)}"


def _expresion(valor: Any) -> str:
    """Un valor sencillo tal cual; una serie de pandas, como arreglo; una tabla, por columnas.

    >>> _expresion(np.arange(2.0))
    "np.array([0.0, 1.0], 'float64')[()]"
    """
    if hasattr(valor, "columns"):
        columnas = (f"{str(nombre)!r}: {_expresion(valor[nombre])}" for nombre in valor.columns)
        return f"TablaSencilla({{{', '.join(columnas)}}})"
    if hasattr(valor, "__array__"):
        arreglo = np.asarray(valor)
        return f"np.array({_expresion(arreglo.tolist())}, {str(arreglo.dtype)!r})[()]"
    if len(json.dumps(valor)) > _MAX_LETRAS:  # Si no es sencillo, ya protesta `json`.
        raise TypeError("demasiado grande")
    return repr(valor)
