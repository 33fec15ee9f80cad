"""Cómo se llaman las variables de un ajuste y de dónde vienen sus datos.

pandas conserva el nombre de una columna aunque se opere con ella: `np.log(k)` se sigue llamando
«k». Por eso las tablas leídas llevan un sello con sus valores, y el rótulo se comprueba contra él.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from minicuadrados.ajuste.entradas import Reales

_MAX_COMPARADOS = 2000
# Cada transformación, con su rótulo y su unidad a partir de los de la columna.
_TRANSFORMACIONES: list[tuple[Callable[[Reales], Reales], str, str]] = [
    (np.positive, "{}", "{}"),
    (np.log, "ln {}", ""),
    (np.log10, "log₁₀ {}", ""),
    (np.log2, "log₂ {}", ""),
    (np.reciprocal, "1/{}", "1/{}"),
    (np.square, "{}²", "{}²"),
    (np.sqrt, "√{}", "√{}"),
    (lambda v: v**3, "{}³", "{}³"),
    (lambda v: v**-2, "1/{}²", "1/{}²"),
    (lambda v: v**-0.5, "1/√{}", "1/√{}"),
    (np.abs, "|{}|", "{}"),
    (np.exp, "exp {}", ""),
    (np.sin, "sen {}", ""),
    (np.cos, "cos {}", ""),
    (lambda v: np.sin(np.radians(v)), "sen {}", ""),
    (lambda v: np.cos(np.radians(v)), "cos {}", ""),
]


class Adjunto(dict[str, Any]):
    """Lo que viaja en `attrs`, que pandas copia en cada operación y compara al concatenar.

    Para JSON es un diccionario vacío: así `to_parquet` puede guardar la tabla.
    """

    def __bool__(self) -> bool:
        return True

    def __eq__(self, otro: object) -> bool:
        return self is otro

    def __deepcopy__(self, _: object) -> "Adjunto":
        return self


@dataclass(frozen=True, eq=False)
class Sello(Adjunto):
    """El índice y las columnas numéricas de una tabla, tal como se leyó."""

    indice: Any = field(repr=False)
    valores: dict[Any, np.ndarray] = field(repr=False)


def sellar(datos: Any) -> Any:
    """Anota en `attrs` los valores de un DataFrame o de una Series, y lo devuelve."""
    # Con iloc, porque pandas 2 recuerda las columnas pedidas por su nombre, todavía sin sello.
    series = [datos] if datos.ndim == 1 else [datos.iloc[:, j] for j in range(datos.shape[1])]
    valores = {s.name: np.array(s) for s in series if s.dtype.kind in "iuf"}
    datos.attrs["sello"] = Sello(datos.index, valores)
    return datos


def etiqueta(valor: Any, por_omision: str) -> str:
    """El nombre de una columna de pandas, si lo tiene y todavía dice la verdad."""
    serie = valor.iloc[:, 0] if hasattr(valor, "iloc") and valor.ndim == 2 else valor
    nombre = serie.columns[0] if hasattr(serie, "columns") else getattr(serie, "name", None)
    if nombre is None:
        return por_omision
    sello = getattr(valor, "attrs", {}).get("sello")
    if not sello or nombre not in sello.valores or serie.dtype.kind not in "biuf":
        return str(nombre)
    with np.errstate(all="ignore"):
        return _comprobado(serie, sello) or por_omision


def etiquetas(x: Any, m: int) -> tuple[str, ...]:
    """Los nombres de los m predictores: los de pandas, o x1, x2…"""
    if m > 1 and hasattr(x, "iloc"):
        return tuple(etiqueta(x.iloc[:, j], letra) for j, letra in enumerate(simbolos(m)))
    if m > 1 and hasattr(x, "columns"):
        return tuple(map(str, x.columns))
    return simbolos(m) if m > 1 else (etiqueta(x, "x"),)


def simbolos(m: int) -> tuple[str, ...]:
    """Las letras con que se escriben m predictores en una ecuación."""
    return tuple(f"x{j + 1}" for j in range(m)) if m > 1 else ("x",)


def origen(x: Any, y: Any) -> Any:
    """Lo que `leer` y `columnas` anotaron en los datos (archivo y avisos), o None."""
    return next(filter(None, (getattr(v, "attrs", {}).get("origen") for v in (y, x))), None)


def magnitud_y_unidad(rotulo: str) -> tuple[str, str]:
    """Separa la unidad que cierra un rótulo, entre paréntesis o corchetes.

    >>> [magnitud_y_unidad(r) for r in ("c (J/(g·K))", "t [s]", "ln(k)", "x [2]")]
    [('c', 'J/(g·K)'), ('t', 's'), ('ln(k)', ''), ('x [2]', '')]
    """
    partes = re.fullmatch(r"(.*?\S)\s*(?:\(((?:[^()]|\([^()]*\))+)\)|\[([^][]+)\])", rotulo[:200])
    unidad = (partes[2] or partes[3]).strip() if partes else ""
    if not partes or unidad.isdigit() or re.search(r"(?i)\b(ln|log\w*|exp|sen|cos)$", partes[1]):
        return rotulo, ""
    return partes[1], unidad


def _comprobado(serie: Any, sello: Sello) -> str:
    """El rótulo que describe los valores de la serie; vacío si ninguno lo hace."""
    nombre, leidos = str(serie.name), sello.valores[serie.name]
    muestra = serie.iloc[:: len(serie) // _MAX_COMPARADOS + 1].dropna()
    ahora = muestra.to_numpy(float)
    lugares = sello.indice.get_indexer(muestra.index) if sello.indice.is_unique else np.array([-1])
    antes = leidos[lugares].astype(float) if (lugares >= 0).all() else np.full(len(ahora), np.nan)
    if np.array_equal(antes, ahora):
        return nombre
    rotulo = _transformacion(nombre, antes, ahora)
    if np.isin(ahora, leidos).all() and not (rotulo and len(serie) == len(leidos)):
        return nombre  # filas de la tabla, con otro índice
    es_correccion = len(ahora) > 2 and (antes != ahora).sum() <= max(1, len(ahora) // 10)
    return rotulo or (nombre if es_correccion else "")


def _transformacion(nombre: str, antes: Reales, ahora: Reales) -> str:
    """Reconoce g(x), a·g(x) y g(x) + b, con g entre las transformaciones usuales."""
    magnitud, unidad = magnitud_y_unidad(nombre)
    candidatas = [(g(antes), r, u) for g, r, u in _TRANSFORMACIONES]
    for g, rotulo, u in candidatas:
        if _coinciden(g, ahora):
            return _rotulo(_escribir(rotulo, magnitud), unidad and _escribir(u, unidad))
    for g, rotulo, u in candidatas if len(np.unique(antes)) > 2 else []:
        texto, i = _escribir(rotulo, magnitud), np.argmax(np.abs(g))
        if _coinciden((a := ahora[i] / g[i]) * g, ahora):
            factor = "−" if a == -1 else f"{a:g}·".replace("-", "−")
            return f"{factor}{texto}".replace("·1/", "/")
        if _coinciden(g + (b := ahora[i] - g[i]), ahora):
            suma = f"{texto} {'+' if b > 0 else '−'} {abs(b):.10g}"
            return _rotulo(suma, unidad and _escribir(u, unidad))
    return ""


def _coinciden(a: Reales, b: Reales) -> bool:
    return bool(np.allclose(a, b, rtol=1e-11, atol=1e-13 * np.abs(b).max()))


def _escribir(plantilla: str, texto: str) -> str:
    """Con paréntesis si hacen falta: el cuadrado de m/s no es m/s²."""
    simple = plantilla in ("{}", "|{}|") or re.fullmatch(r"[°º]?[^\W²³]+|%", texto)
    return plantilla.format(texto if simple else f"({texto})").replace(" (", "(", not simple)


def _rotulo(magnitud: str, unidad: str) -> str:
    return f"{magnitud} ({unidad})" if unidad else magnitud
